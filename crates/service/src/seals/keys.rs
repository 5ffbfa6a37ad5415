//! A tenant has one current seal key. The first is generated when it is needed; an admin adds the later ones.

use std::sync::Arc;
use std::time::SystemTime;

use bytes::Bytes;
use crms_base::Result;
use crms_seal::{Certificate, CertificateFacts, Chain, Identity, KeyKind, PrivateKey, Root, Signer};
use crms_store::{Page, Paging, SealKeyRow};
use uuid::Uuid;

use crate::{Caller, Permit, Service, internal_error, may};

/// Whose secret the root's is. A tenant's key has `tenant/id`.
const ROOT: &str = "root";

/// Where the next key comes from.
pub enum NewSealKey {
    /// It is made here, under the installation's root.
    Generated,
    /// A `.p12` or `.pfx` file.
    #[allow(missing_docs)]
    Pkcs12 { file: Bytes, password: String },
    /// A private key and its certificates as PEM.
    #[allow(missing_docs)]
    Pem { key: String, certificates: String, password: String },
    /// The tenant's key in Vault.
    Transit {
        /// Its certificates as PEM. Without them, the installation's root certifies its newest version.
        certificates: Option<String>,
    },
}

/// What an admin sees of a key.
#[derive(Clone, Debug)]
pub struct SealKey {
    /// Documents name their key by it.
    pub id: String,
    /// `generated`, `imported` or `transit`.
    pub source: String,
    /// Its algorithm.
    pub kind: KeyKind,
    /// What its own certificate says.
    pub certificate: CertificateFacts,
    /// All its certificates as PEM.
    pub chain: String,
    /// Who caused it to be added.
    pub created_by: String,
    /// When.
    pub created_at: SystemTime,
    /// When another took its place.
    pub retired_at: Option<SystemTime>,
}

/// A tenant's current key, ready to seal.
pub(super) struct CurrentKey {
    pub id: Arc<str>,
    pub signer: Arc<Signer>,
    pub custody: Custody,
}

/// Who can sign with a key.
pub(super) enum Custody {
    Here(Arc<PrivateKey>),
    Transit { version: i64 },
}

impl Service {
    /// The certificates of the caller's current key as PEM, the root last.
    pub async fn seal_certificates(&self, caller: &Permit<may::Introspect>) -> Result<String> {
        Ok(self.current_seal_key(caller).await?.signer.chain().to_pem())
    }

    /// The keys of the caller's tenant, the oldest first.
    pub async fn seal_keys(&self, caller: &Permit<may::ManageSeals>, paging: &Paging<String>) -> Result<Page<SealKey>> {
        let Page { items, next } = self.store.seal_keys(&caller.tenant, paging).await?;
        Ok(Page { items: items.into_iter().map(describe).collect::<Result<_>>()?, next })
    }

    /// Retires the current key for a new one: at once on this node, within a second on others.
    pub async fn rotate_seal_key(&self, caller: &Permit<may::ManageSeals>, new: NewSealKey) -> Result<SealKey> {
        let row = match new {
            NewSealKey::Generated => self.generate_seal_key(caller).await?,
            NewSealKey::Pkcs12 { file, password } => {
                self.import_seal_key(caller, move || Identity::from_pkcs12(&file, &password)).await?
            }
            NewSealKey::Pem { key, certificates, password } => {
                self.import_seal_key(caller, move || Identity::from_pem(&key, &certificates, &password)).await?
            }
            NewSealKey::Transit { certificates } => self.adopt_transit_key(caller, certificates).await?,
        };
        self.store.replace_seal_key(&row).await?;
        self.generation.forget();
        describe(row)
    }

    /// Sees to it that sealing for this caller writes nothing to the database.
    pub(crate) async fn prepare_to_seal(&self, caller: &Caller) -> Result<()> {
        self.current_seal_key(caller).await.map(drop)
    }

    /// The installation's root, which is made at the first start. A node with another master key cannot open it.
    pub(crate) async fn seal_root(&self) -> Result<Root> {
        let master_key = &self.seals.master_key;
        if self.store.seal_root().await?.is_none() {
            let Root(Identity { pkcs8, chain }) = Root::generate(SystemTime::now())?;
            self.store.add_seal_root(&chain.to_pem(), &master_key.encrypt(ROOT, &pkcs8)?).await?;
        }
        let (certificate, secret) = self.store.seal_root().await?.ok_or_else(|| internal_error("the root is gone"))?;
        Ok(Root(Identity { pkcs8: master_key.decrypt(ROOT, &secret)?, chain: Chain::from_pem(&certificate)? }))
    }

    pub(super) async fn current_seal_key(&self, caller: &Caller) -> Result<Arc<CurrentKey>> {
        let query = || async move {
            loop {
                match self.store.current_seal_key(&caller.tenant).await? {
                    Some(row) => return self.unlock_seal_key(row).map(Arc::new),
                    // Of several requests that get here at once, one adds its key, and all go on with that.
                    None => self.store.add_first_seal_key(&self.generate_seal_key(caller).await?).await?,
                }
            }
        };
        self.seals.current.get(self.generation().await?, Arc::clone(&caller.tenant), query).await
    }

    fn unlock_seal_key(&self, row: SealKeyRow) -> Result<CurrentKey> {
        let chain = Chain::from_pem(&row.chain)?;
        let custody = match row.transit_version {
            Some(version) => Custody::Transit { version },
            None => {
                let pkcs8 = self.seals.master_key.decrypt(&owner(&row), row.secret.as_deref().unwrap_or_default())?;
                Custody::Here(Arc::new(PrivateKey::new(&pkcs8, &chain)?))
            }
        };
        Ok(CurrentKey { id: row.id.into(), signer: Arc::new(Signer::new(chain)), custody })
    }

    async fn generate_seal_key(&self, caller: &Caller) -> Result<SealKeyRow> {
        let identity = self.seal_root().await?.issue(&caller.tenant, SystemTime::now())?;
        self.with_secret(caller, "generated", &identity)
    }

    /// This is no job for the pool, since a worker also runs other tenants' templates and must never see a key.
    async fn import_seal_key(
        &self,
        caller: &Caller,
        read: impl FnOnce() -> Result<Identity> + Send + 'static,
    ) -> Result<SealKeyRow> {
        self.with_secret(caller, "imported", &self.offload(caller, read).await?)
    }

    async fn adopt_transit_key(&self, caller: &Caller, certificates: Option<String>) -> Result<SealKeyRow> {
        let transit = self.seals.transit()?;
        let versions = transit.versions(&caller.tenant).await?;
        let chain = match certificates {
            Some(text) => {
                let certificates = Certificate::read_all(text.as_bytes())?;
                Chain::of(|key| versions.number_of(key).is_some(), certificates)?
            }
            None => self.seal_root().await?.certify(&caller.tenant, versions.newest()?, SystemTime::now())?,
        };
        let version = versions.number_of(chain.key()).ok_or_else(|| internal_error("a Transit key has no version"))?;
        let row = SealKeyRow { transit_version: Some(version), ..new_row(caller, "transit", &chain)? };
        // A policy that allows reading but not signing must show now, while the old key still works.
        transit.sign(&caller.tenant, version, &Signer::new(chain), b"trial").await?;
        Ok(row)
    }

    fn with_secret(&self, caller: &Caller, source: &str, identity: &Identity) -> Result<SealKeyRow> {
        let row = new_row(caller, source, &identity.chain)?;
        Ok(SealKeyRow { secret: Some(self.seals.master_key.encrypt(&owner(&row), &identity.pkcs8)?), ..row })
    }
}

/// Refuses a chain that could not seal now.
fn new_row(caller: &Caller, source: &str, chain: &Chain) -> Result<SealKeyRow> {
    let now = SystemTime::now();
    chain.check(now)?;
    Ok(SealKeyRow {
        tenant: caller.tenant.to_string(),
        id: Uuid::now_v7().to_string(),
        source: source.to_owned(),
        chain: chain.to_pem(),
        fingerprint: chain.own().facts().fingerprint.clone(),
        secret: None,
        transit_version: None,
        created_by: caller.user.to_string(),
        created_at: now,
        retired_at: None,
    })
}

fn owner(row: &SealKeyRow) -> String {
    format!("{}/{}", row.tenant, row.id)
}

fn describe(row: SealKeyRow) -> Result<SealKey> {
    let SealKeyRow { id, source, chain, created_by, created_at, retired_at, .. } = row;
    let read = Chain::from_pem(&chain)?;
    let certificate = read.own().facts().clone();
    Ok(SealKey { id, source, kind: read.kind(), certificate, chain, created_by, created_at, retired_at })
}
