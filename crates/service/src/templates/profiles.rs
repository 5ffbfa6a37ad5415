//! Tenants' profiles: the data and assets with which one template serves every brand.

use std::sync::Arc;

use crms_base::{Files, Problem, ProblemKind, Result};
use crms_pool::PackedProfile;
use crms_render::Profile;
use crms_store::{Added, Namespace, Page, Paging, ProfileEntry};

use super::definition::{self, ProfileDefinition};
use crate::memory::Weighed;
use crate::unexpected::blocking;
use crate::{Permit, Service, may};

/// What renders need of a profile.
pub(crate) struct VersionedProfile {
    /// 0 for a tenant that has none.
    pub version: i64,
    pub profile: PackedProfile,
}

impl Weighed for VersionedProfile {
    fn weight(&self) -> usize {
        self.profile.size()
    }
}

impl Service {
    /// Replaces a tenant's profile: at once on this node, within a second on others. Gives its version, which stays
    /// the same if nothing changed. With `base`, it is refused unless that is still the newest version.
    pub async fn set_profile(
        &self,
        caller: &Permit<may::ManageTenant>,
        tenant: &str,
        profile: Profile,
        base: Option<i64>,
    ) -> Result<i64> {
        self.check_reach(caller, tenant).await?;
        // Every render that reads it parses it, as it does a payload.
        let limit = self.request_limits.payload_max_bytes;
        if profile.data.as_ref().is_some_and(|data| data.len() > limit) {
            let detail = format!("the profile's data has more than {limit} bytes, the limit of a payload");
            return Err(
                Problem::new(ProblemKind::RevisionInvalid, detail).with_hint("Send pictures and fonts as assets")
            );
        }
        let split = move || {
            profile.validate()?;
            let (definition, files) = ProfileDefinition::of(profile);
            Ok((definition::encode(&definition)?, files))
        };
        let content = self.offload(caller, split).await?;
        let current = self.store.profile_version(tenant).await?;
        if self.store.profile_definition(tenant, current).await?.as_ref() == Some(&content.0) {
            return Ok(current);
        }
        match self.store.add_profile(tenant, &caller.user, base, content).await? {
            Added::UpTo(version) => {
                self.generation.forget();
                Ok(version)
            }
            Added::Overtaken(version) => Err(Problem::new(
                ProblemKind::RevisionConflict,
                format!("the profile's newest version is {version}, not {}", base.unwrap_or_default()),
            )
            .with_hint("Read the newest version, and make your change to that")),
        }
    }

    /// Reads a version of a profile, else the newest, and hands it with its number to `present`, which may take its
    /// time. Whoever writes templates could print all of it, so they may read it.
    pub async fn read_profile<T: Send + 'static>(
        &self,
        caller: &Permit<may::ReadTemplates>,
        tenant: &str,
        version: Option<i64>,
        present: impl FnOnce(i64, Profile) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.check_reach(caller, tenant).await?;
        let version = match version {
            Some(version) => version,
            None => self.store.profile_version(tenant).await?,
        };
        self.with_profile(&tenant.into(), version, move |profile| present(version, profile)).await
    }

    /// Lists the versions of a tenant's profile.
    pub async fn profiles(
        &self,
        caller: &Permit<may::ReadTemplates>,
        tenant: &str,
        paging: &Paging<i64>,
    ) -> Result<Page<ProfileEntry>> {
        self.check_reach(caller, tenant).await?;
        self.store.profiles(tenant, paging).await
    }

    /// The profile that a render uses now.
    pub(crate) async fn current_profile(&self, tenant: &Arc<str>) -> Result<Arc<VersionedProfile>> {
        let version = self
            .templates
            .profile_versions
            .get(self.generation().await?, Arc::clone(tenant), || self.store.profile_version(tenant))
            .await?;
        self.profile_version(tenant, version).await
    }

    /// A profile that [`Self::current_profile`] gave earlier.
    pub(crate) async fn profile_version(&self, tenant: &Arc<str>, version: i64) -> Result<Arc<VersionedProfile>> {
        let pack = move |profile| Ok(VersionedProfile { version, profile: PackedProfile::new(&profile)? });
        self.templates.profiles.get(&(Arc::clone(tenant), version), || self.with_profile(tenant, version, pack)).await
    }

    /// Reads a profile from the database and works on it, off the async threads.
    async fn with_profile<T: Send + 'static>(
        &self,
        tenant: &Arc<str>,
        version: i64,
        work: impl FnOnce(Profile) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if version == 0 {
            return work(Profile::default());
        }
        let turn = self.templates.reads.take(tenant, 1).await?;
        let stored = self.store.profile_definition(tenant, version).await?.ok_or_else(|| {
            Problem::new(ProblemKind::NotFound, format!("the profile has no version {version}"))
                .with_hint("Use a number from the list of its versions")
        })?;
        let definition: ProfileDefinition = blocking(move || definition::decode(&stored)).await?;
        let mut files = Files::new();
        definition::fetch(&self.store, &Namespace::tenant(tenant), definition.hashes().collect(), &mut files).await?;
        let work = move || {
            // The turn lasts as long as the work, even if the caller goes away.
            let _turn = turn;
            work(definition.into_profile(&files)?)
        };
        blocking(work).await
    }
}
