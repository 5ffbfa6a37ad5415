//! What the use cases share.

use std::sync::Arc;
use std::time::Duration;

use crms_pool::{Load, Pool, PoolOptions};
use crms_render::RequestLimits;
use crms_store::Store;
use tokio::task::JoinHandle;

use crate::access::Access;
use crate::archive::{self, Archive, Bucket};
use crate::batches::{BatchLimits, Batches};
use crate::login::Logins;
use crate::memory::Recent;
use crate::seals::{SealOptions, Seals};
use crate::templates::Templates;
use crate::{Login, Monitor, Permit, Shares, may};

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
    /// The default.
    pub const SESSION_LIFETIME: Duration = Duration::from_hours(12);

    /// The defaults: local accounts, and the archive in the database.
    pub fn new(seals: SealOptions) -> Self {
        Self {
            request_limits: RequestLimits::default(),
            admin_token: None,
            login: Login::Local,
            session_lifetime: Self::SESSION_LIFETIME,
            bucket: None,
            seals,
            batches: BatchLimits::default(),
        }
    }
}

/// One node's use cases.
pub struct Service {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) monitor: Arc<Monitor>,
    pub(crate) request_limits: RequestLimits,
    /// To be forgotten after each change that [`Store::generation`] counts.
    pub(crate) generation: Recent<(), i64>,
    /// Turns to work off the async threads.
    pub(crate) offloaded: Shares,
    pub(crate) access: Access,
    pub(crate) logins: Logins,
    pub(crate) templates: Templates,
    pub(crate) seals: Seals,
    pub(crate) archive: Archive,
    pub(crate) batches: Batches,
    housekeeping: [JoinHandle<()>; 3],
}

impl Service {
    /// Joins a monitor, a database and a pool, and starts to write and sweep the monitor's records.
    pub fn new(monitor: Arc<Monitor>, store: Store, pool: Pool, options: ServiceOptions) -> Self {
        let ServiceOptions { request_limits, admin_token, login, session_lifetime, bucket, seals, batches } = options;
        let housekeeping = [
            tokio::spawn(Arc::clone(&monitor).write_batches(store.clone())),
            tokio::spawn(Arc::clone(&monitor).sweep_regularly(store.clone())),
            tokio::spawn(archive::sweep_regularly(Arc::clone(&monitor), store.clone(), bucket.clone())),
        ];
        let threads = u32::try_from(pool.options().threads.get()).unwrap_or(u32::MAX);
        let observer = Arc::clone(&monitor);
        Self {
            store,
            pool: pool.observed(move |stage, time| observer.metrics.pool_stage(stage, time)),
            monitor,
            request_limits,
            generation: Recent::new(),
            offloaded: Shares::new(threads, threads),
            access: Access::new(admin_token.as_deref()),
            logins: Logins::new(login, session_lifetime),
            templates: Templates::new(),
            seals: Seals::new(seals),
            archive: Archive::new(bucket),
            batches: Batches::new(batches),
            housekeeping,
        }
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
}
