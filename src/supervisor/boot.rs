//! One attempt to get a template: TYPO3 if it boots, a rescue template if not.

use std::{
    collections::BTreeSet,
    env,
    ffi::OsString,
    hash::Hash,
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
    freshness::{Revision, Scope, Snapshot},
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
    pub files: Snapshot,
    logs: Option<serde_json::Value>,
}

impl Booter {
    pub fn new(project: Project, command: Vec<OsString>, settings: Settings, tasks: TaskTracker) -> Self {
        let files = Snapshot::take(scope_of(&project));
        Self { project, command, settings, tasks, secrets: Secrets::default(), files, logs: None }
    }

    /// Equal for two servers that would boot from the same files in the same surroundings, as of the last look.
    pub fn fingerprint(&self) -> u64 {
        let mut hash = Xxh3::new();
        let steers = |name: &OsString| ["TYPO3_", "DEV_MCP_"].iter().any(|p| name.to_string_lossy().starts_with(p));
        env::vars_os().filter(|(name, _)| steers(name)).collect::<BTreeSet<_>>().hash(&mut hash);
        (&self.command, crate::VERSION, self.files.fingerprint()).hash(&mut hash);
        hash.digest()
    }

    /// Also gives the state of the files that the template stands for. What the boot has read is watched from now on.
    pub async fn boot(&mut self) -> Result<(Template, Revision)> {
        let revision = self.files.survey(scope_of(&self.project));
        let template = self.boot_from(revision).await?;
        self.files.listen();
        Ok((template, revision))
    }

    async fn boot_from(&mut self, revision: Revision) -> Result<Template> {
        let began = SystemTime::now();
        self.secrets.learn_environment();
        self.secrets.learn_files(self.files.files());
        let mut start = self.start();
        let (mut end, booted) = match self.boot_typo3(&mut start, revision).await {
            Ok((end, booting, generation)) => (end, Some((booting, generation))),
            Err(error) => {
                let failure = BootFailure { message: format!("{error:#}"), ..BootFailure::default() };
                (BootEnd { failure: Some(failure), ..BootEnd::default() }, None)
            }
        };
        self.secrets.learn(&end.configuration);
        let culprit = end.failure.as_ref().and_then(|failure| Some(self.project.root.join(failure.file.as_ref()?)));
        for file in end.included.drain(..).chain(culprit) {
            self.files.include(&file, began);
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
            (failure, _) => self.boot_rescue(start, failure.unwrap_or_default()).await,
        }
    }

    fn start(&self) -> Start {
        Start {
            project: self.project.clone(),
            own_code: self.project.own_code(),
            latest_edits: self.files.latest_edits(&self.project.var),
            timeout: self.settings.timeout.as_secs(),
            store: None,
            generation: None,
            failure: None,
        }
    }

    async fn boot_typo3(&mut self, start: &mut Start, revision: Revision) -> Result<(BootEnd, Booting, Generation)> {
        let store = Store::open(&self.project)?;
        let generation = store.new_generation().context("Cannot create the private caches")?;
        start.store = Some(store.folder().to_owned());
        start.generation = Some(generation.path().to_owned());
        let key = self.container_key();
        // Without a kept container the template compiles one.
        let _ = store.restore_container(key, &generation);
        for _ in 0..2 {
            let mut booting = Booting::spawn(&self.command, start, &self.tasks).await?;
            let report = tokio::select! {
                report = booting.report() => report?,
                () = changed_during_slow_boot(&mut self.files, revision) => bail!("The files changed during a slow boot. Call again."),
                () = sleep(BOOT_LIMIT) => bail!("It was still busy after {} s.", BOOT_LIMIT.as_secs()),
            };
            match report {
                BootReport::Ended(end) => return Ok((*end, booting, generation)),
                // After an edit in between, the container would not be what its key says.
                BootReport::Compiled {} if self.files.look().boot == revision.boot => {
                    drop(store.keep_container(key, &generation))
                }
                BootReport::Compiled {} => {}
            }
        }
        bail!("Its DI container vanished from {} during the boot. Call again.", generation.path().display())
    }

    fn container_key(&self) -> u64 {
        let mut hash = Xxh3::new();
        (&self.command[0], env::var_os("TYPO3_CONTEXT"), crate::VERSION, self.files.container_key()).hash(&mut hash);
        hash.digest()
    }

    async fn boot_rescue(&self, mut start: Start, mut failure: BootFailure) -> Result<Template> {
        failure.logs.clone_from(&self.logs);
        let generation = Store::open(&self.project).ok().and_then(|store| store.new_generation().ok());
        start.generation = generation.as_ref().map(|generation| generation.path().to_owned());
        start.failure = Some(failure.clone());
        let may_rescue = self.settings.rescue_despite_listeners || !listeners::may_exist(&self.project, &self.files);
        let mut booting = Booting::spawn(&self.command, &start, &self.tasks).await?;
        booting.report().await?;
        booting.into_template(self.secrets.values(), Some((failure, may_rescue)), generation, &self.tasks).await
    }
}

fn scope_of(project: &Project) -> Scope {
    let mut scope = Scope::of(project);
    scope.files.extend(Store::open(project).and_then(|store| Ok(store.epoch_file()?)).ok());
    scope
}

async fn changed_during_slow_boot(files: &mut Snapshot, revision: Revision) {
    sleep(SLOW_BOOT).await;
    while files.look().boot == revision.boot {
        sleep(Duration::from_millis(500)).await;
    }
}
