//! What the use cases share, and the first start.

use std::sync::Arc;
use std::time::Duration;

use crms_base::{ProblemKind, Result};
use crms_pool::{Load, PackedRevision, Pool, PoolOptions, Stage};
use crms_render::{RequestLimits, Revision};
use crms_store::{Paging, Store, TemplateId};
use tokio::sync::Mutex;
use tokio::task::JoinHandle;

use crate::access::HOME_TENANT;
use crate::archive::{self, Archive, Bucket};
use crate::batches::{BatchLimits, Batches};
use crate::login::Attempts;
use crate::memory::{Answers, Immutables, Recent};
use crate::preview::DraftFiles;
use crate::profiles::VersionedProfile;
use crate::revisions::Ready;
use crate::scopes::{Sight, Visible};
use crate::seals::{SealOptions, Seals};
use crate::unexpected::blocking;
use crate::{Caller, Login, Monitor, NewRevision, Permit, Role, Shares, TokenHash, may};

/// Work on more bytes than this leaves the async threads. Below it, the hand-over would cost more than the work.
const INLINE_BYTES: usize = 64 << 10;

/// A request of a few bytes can name a revision of many megabytes, so only this many are read at once.
const MAX_READS: u32 = 2;

/// How long a shutdown waits for the database to take the last audit records.
const LAST_FLUSH: Duration = Duration::from_secs(10);

/// What an operator sets.
pub struct ServiceOptions {
    /// The limits of one request.
    pub request_limits: RequestLimits,
    /// The operator's API key, if it is a setting.
    pub admin_token: Option<String>,
    /// Who signs people in.
    pub login: Login,
    /// How long a session lasts from its login.
    pub session_lifetime: Duration,
    /// Where the bytes of FINAL documents go, unless into the database.
    pub bucket: Option<Arc<Bucket>>,
    /// How FINAL documents are sealed.
    pub seals: SealOptions,
    /// The limits of batches.
    pub batches: BatchLimits,
}

impl ServiceOptions {
    /// The defaults: local accounts, and the archive in the database.
    pub fn new(seals: SealOptions) -> Self {
        let (request_limits, session_lifetime) = (RequestLimits::default(), Self::SESSION_LIFETIME);
        Self {
            request_limits,
            admin_token: None,
            login: Login::Local,
            session_lifetime,
            bucket: None,
            seals,
            batches: BatchLimits::default(),
        }
    }

    /// The default.
    pub const SESSION_LIFETIME: Duration = Duration::from_hours(12);
}

/// One node's use cases.
pub struct Service {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) request_limits: RequestLimits,
    pub(crate) operator: Option<(TokenHash, Caller)>,
    /// Forget it after each change that the store counts.
    pub(crate) generation: Recent<(), i64>,
    pub(crate) callers: Answers<TokenHash, Caller>,
    /// The templates that a name can mean to a caller, with what each has published.
    pub(crate) published: Answers<Sight, Arc<[Visible]>>,
    pub(crate) revisions: Immutables<(TemplateId, i64), Ready>,
    pub(crate) profile_versions: Answers<Arc<str>, i64>,
    pub(crate) profiles: Immutables<(Arc<str>, i64), VersionedProfile>,
    /// Turns to read revisions and profiles.
    pub(crate) reads: Shares,
    /// The tenants for which service keys have asked.
    pub(crate) tenants: Answers<Arc<str>, ()>,
    pub(crate) archive: Archive,
    pub(crate) draft_files: DraftFiles,
    offloaded: Shares,
    pub(crate) monitor: Arc<Monitor>,
    housekeeping: [JoinHandle<()>; 3],
    pub(crate) login: Login,
    pub(crate) session_lifetime: Duration,
    pub(crate) sessions: Recent<TokenHash, Caller>,
    pub(crate) attempts: Attempts,
    pub(crate) hasher: Arc<Mutex<()>>,
    pub(crate) seals: Seals,
    pub(crate) batches: Batches,
}

/// What a start has set up, for the operator to read.
pub struct Welcome {
    /// A new key for the operator, who had none.
    pub operator_token: Option<String>,
    /// The token of the invitation for the first account, which is the operator's.
    pub invitation: Option<String>,
    /// The example was published.
    pub example: bool,
}

impl Service {
    /// Joins a monitor, a database and a pool, and starts to write and sweep the monitor's records.
    pub fn new(monitor: Arc<Monitor>, store: Store, pool: Pool, options: ServiceOptions) -> Self {
        let threads = u32::try_from(pool.options().threads.get()).unwrap_or(u32::MAX);
        let observer = Arc::clone(&monitor);
        let pool = pool.observed(move |stage, time| {
            observer.metrics.stage(if stage == Stage::Queue { "queue" } else { "worker" }, time);
            observer.metrics.history.note(stage, time);
        });
        Self {
            housekeeping: [
                tokio::spawn(Arc::clone(&monitor).write_batches(store.clone())),
                tokio::spawn(Arc::clone(&monitor).sweep_regularly(store.clone())),
                tokio::spawn(archive::sweep_regularly(Arc::clone(&monitor), store.clone(), options.bucket.clone())),
            ],
            archive: Archive::new(options.bucket),
            monitor,
            login: options.login,
            session_lifetime: options.session_lifetime,
            sessions: Recent::new(),
            attempts: Attempts::new(),
            hasher: Arc::default(),
            seals: Seals::new(options.seals),
            batches: Batches::new(options.batches),
            offloaded: Shares::new(threads, threads),
            store,
            pool,
            request_limits: options.request_limits,
            operator: options.admin_token.map(|token| (TokenHash::of(&token), Caller::operator())),
            generation: Recent::new(),
            callers: Answers::new(),
            published: Answers::new(),
            draft_files: DraftFiles::new(),
            revisions: Immutables::new(),
            profile_versions: Answers::new(),
            profiles: Immutables::new(),
            reads: Shares::new(MAX_READS, 1),
            tenants: Answers::new(),
        }
    }

    /// Proves that a worker runs, and adds what an installation still lacks: the operator's tenant, the example, a key
    /// and an account. Each is asked for on its own, so a start that was cut short is completed by the next.
    pub async fn prepare(&self, example_name: &str, example: Revision) -> Result<Welcome> {
        let operator = Caller::operator();
        match self.pool.compile(&operator.tenant, &PackedRevision::new(&Revision::default())?).await {
            Err(problem) if problem.kind == ProblemKind::RenderFailed => return Err(problem),
            // A worker that refuses a job under tight limits is working.
            _ => {}
        }
        let _alone = self.store.lock_setup().await?;
        self.seal_root().await?;
        self.store.add_tenant(HOME_TENANT).await?;

        let first = Paging { after: None, limit: 1 };
        let is_new = self.store.templates(&operator.namespaces(None), &first).await?.items.is_empty();
        if is_new {
            let example = NewRevision {
                template: example_name.to_owned(),
                revision: example,
                publish: true,
                ..NewRevision::default()
            };
            self.store_revision(&operator, example).await?;
        }

        let has_key = self.operator.is_some() || self.store.has_key_with_role(Role::Operator.name()).await?;
        let key = if has_key { None } else { Some(self.store_key(HOME_TENANT, &operator.user, Role::Operator).await?) };
        let invitation = self.invite_first_user().await?;
        Ok(Welcome { operator_token: key.map(|key| key.token), invitation, example: is_new })
    }

    /// The activity monitor.
    pub fn monitor(&self) -> &Arc<Monitor> {
        &self.monitor
    }

    /// Ends the workers, saves the last audit records and closes the database.
    pub async fn close(&self) {
        self.pool.stop_workers().await;
        self.housekeeping.iter().for_each(JoinHandle::abort);
        self.monitor.close(&self.store, LAST_FLUSH).await;
        self.store.close().await;
    }

    /// The limits of one request.
    pub fn request_limits(&self) -> &RequestLimits {
        &self.request_limits
    }

    /// The size of the pool and the limits of one job.
    pub fn pool_options(&self) -> &PoolOptions {
        self.pool.options()
    }

    /// How busy the pool is, with all tenants' jobs.
    pub fn load(&self, _: &Permit<may::Operate>) -> Load {
        self.pool.load()
    }

    /// Whether any job waits for a thread.
    pub fn is_busy(&self) -> bool {
        self.pool.load().waiting > 0
    }

    /// Does work that is in proportion to `bytes` without holding up other requests.
    pub async fn crunch<T: Send + 'static>(
        &self,
        caller: &Caller,
        bytes: usize,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if bytes <= INLINE_BYTES { work() } else { self.offload(caller, work).await }
    }

    /// Does work off the async threads. As much of it runs at once as renders do.
    pub(crate) async fn offload<T: Send + 'static>(
        &self,
        caller: &Caller,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.offloaded.take(&caller.tenant, 1).await?;
        let work = move || {
            // The turn lasts as long as the work, even if the caller goes away.
            let _turn = turn;
            work()
        };
        blocking(work).await
    }
}
