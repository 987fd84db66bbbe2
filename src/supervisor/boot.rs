//! One attempt to get a template: TYPO3 if it boots, a rescue template if not.

use std::{
    collections::BTreeSet,
    env,
    ffi::OsString,
    hash::Hash,
    path::PathBuf,
    time::{Duration, SystemTime},
};

use anyhow::{Context, Result, bail};
use tokio::time::sleep;
use tokio_util::task::TaskTracker;
use xxhash_rust::xxh3::Xxh3;

use super::{
    listeners,
    template::{Booting, Template},
};
use crate::{
    freshness::{Scope, Snapshot},
    mask::Secrets,
    process::frame::{BootEnd, BootFailure, BootReport, Start},
    project::Project,
    settings::Settings,
    store::{Generation, Store},
};

const BOOT_LIMIT: Duration = Duration::from_secs(120);
/// A boot that takes longer than this is given up when the files change, since it may never end.
const SLOW_BOOT: Duration = Duration::from_secs(5);

/// Boots templates, and carries over what earlier boots have taught.
pub struct Booter {
    project: Project,
    command: Vec<OsString>,
    settings: Settings,
    tasks: TaskTracker,
    secrets: Secrets,
    included: BTreeSet<PathBuf>,
    logs: Option<serde_json::Value>,
}

impl Booter {
    pub fn new(project: Project, command: Vec<OsString>, settings: Settings, tasks: TaskTracker) -> Self {
        Self { project, command, settings, tasks, secrets: Secrets::default(), included: BTreeSet::new(), logs: None }
    }

    pub fn snapshot(&self) -> Snapshot {
        let mut scope = Scope::of(&self.project);
        scope.files.extend(Store::open(&self.project).and_then(|store| Ok(store.epoch_file()?)).ok());
        scope.files.extend(self.included.iter().cloned());
        Snapshot::take(scope)
    }

    /// Equal for two servers that would boot from the same files in the same surroundings.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let steers = |name: &OsString| ["TYPO3_", "DEV_MCP_"].iter().any(|p| name.to_string_lossy().starts_with(p));
        env::vars_os().filter(|(name, _)| steers(name)).collect::<BTreeSet<_>>().hash(&mut hash);
        (&self.command, crate::VERSION, Snapshot::take(Scope::of(&self.project)).fingerprint()).hash(&mut hash);
        hash.digest()
    }

    /// `snapshot` must be from before the call. It comes to include what the boot has read.
    pub async fn boot(&mut self, snapshot: &mut Snapshot) -> Result<Template> {
        let began = SystemTime::now();
        self.secrets.learn_environment();
        self.secrets.learn_files(snapshot.files());
        let mut start = self.start(snapshot);
        let (mut end, booted) = match self.boot_typo3(&mut start, snapshot).await {
            Ok((end, booting, generation)) => (end, Some((booting, generation))),
            Err(error) => {
                let failure = BootFailure { message: format!("{error:#}"), ..BootFailure::default() };
                (BootEnd { failure: Some(failure), ..BootEnd::default() }, None)
            }
        };
        self.secrets.learn(&end.configuration);
        let culprit = end.failure.as_ref().and_then(|failure| Some(self.project.root.join(failure.file.as_ref()?)));
        for file in end.included.drain(..).chain(culprit) {
            snapshot.include(&file, began);
            self.included.insert(file);
        }
        if let Some(logs) = end.configuration.get("logs") {
            self.logs = Some(logs.clone());
        }
        match (end.failure, booted) {
            (None, Some((booting, generation))) => {
                let mut template =
                    booting.into_template(self.secrets.values(), None, Some(generation), &self.tasks).await?;
                template.facts = end.configuration["facts"].take();
                Ok(template)
            }
            (failure, _) => self.boot_rescue(start, failure.unwrap_or_default(), snapshot).await,
        }
    }

    fn start(&self, snapshot: &Snapshot) -> Start {
        Start {
            project: self.project.clone(),
            own_code: self.project.own_code(),
            latest_edits: snapshot.latest_edits(&self.project.var),
            timeout: self.settings.timeout.as_secs(),
            store: None,
            generation: None,
            failure: None,
        }
    }

    async fn boot_typo3(&self, start: &mut Start, snapshot: &mut Snapshot) -> Result<(BootEnd, Booting, Generation)> {
        let store = Store::open(&self.project)?;
        let generation = store.new_generation().context("Cannot create the private caches")?;
        start.store = Some(store.folder().to_owned());
        start.generation = Some(generation.path().to_owned());
        let key = self.container_key(snapshot);
        // Without a kept container the template compiles one.
        let _ = store.restore_container(key, &generation);
        for _ in 0..2 {
            let mut booting = Booting::spawn(&self.command, start, &self.tasks).await?;
            let report = tokio::select! {
                report = booting.report() => report?,
                () = changed_during_slow_boot(snapshot) => bail!("The files changed during a slow boot. Call again."),
                () = sleep(BOOT_LIMIT) => bail!("It was still busy after {} s.", BOOT_LIMIT.as_secs()),
            };
            match report {
                BootReport::Ended(end) => return Ok((*end, booting, generation)),
                // After an edit in between, the container would not be what its key says.
                BootReport::Compiled {} if snapshot.is_current() => drop(store.keep_container(key, &generation)),
                BootReport::Compiled {} => {}
            }
        }
        bail!("Its DI container vanished from {} during the boot. Call again.", generation.path().display())
    }

    fn container_key(&self, snapshot: &Snapshot) -> u64 {
        let mut hash = Xxh3::new();
        (&self.command[0], env::var_os("TYPO3_CONTEXT"), crate::VERSION, snapshot.container_key()).hash(&mut hash);
        hash.digest()
    }

    async fn boot_rescue(&self, mut start: Start, mut failure: BootFailure, snapshot: &Snapshot) -> Result<Template> {
        failure.logs.clone_from(&self.logs);
        let generation = Store::open(&self.project).ok().and_then(|store| store.new_generation().ok());
        start.generation = generation.as_ref().map(|generation| generation.path().to_owned());
        start.failure = Some(failure.clone());
        let may_rescue = self.settings.rescue_despite_listeners || !listeners::may_exist(&self.project, snapshot);
        let mut booting = Booting::spawn(&self.command, &start, &self.tasks).await?;
        booting.report().await?;
        booting.into_template(self.secrets.values(), Some((failure, may_rescue)), generation, &self.tasks).await
    }
}

async fn changed_during_slow_boot(snapshot: &mut Snapshot) {
    sleep(SLOW_BOOT).await;
    while snapshot.is_current() {
        sleep(Duration::from_millis(500)).await;
    }
}
