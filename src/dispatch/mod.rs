//! The one path that every request takes, whether it comes from a client or from the command line.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Map, Value};
use tokio::{
    sync::{Semaphore, watch},
    time::timeout,
};

use crate::{
    answer::Answer,
    audit,
    caller::{Caller, User},
    catalog::{Catalog, Definition},
    nearest,
    process::frame::{Order, Report},
    project::Project,
    settings::Settings,
    store::Store,
    supervisor::{Link, Supervisor, Template},
};

/// Calls beyond these, running and waiting together, are refused.
const MOST_ACCEPTED: usize = 256;
const DIED: &str =
    "The process of this call ended without an answer: it crashed or was killed. See the server's stderr.";

pub struct Dispatcher {
    supervisor: Arc<Supervisor>,
    catalog: Catalog,
    pub settings: Settings,
    /// Whom the command line names. Changes of the tool list are those that this caller sees.
    pub starter: Caller,
    accepted: Semaphore,
    running: Semaphore,
}

pub enum Outcome {
    Answer(Answer),
    UnknownTool(String),
}

pub enum Standing {
    Admitted(Option<User>),
    /// The caller's user may not sign in.
    NoUser(String),
    /// The tool is not for this caller.
    Withheld(String),
}

/// A child that has answered its first order.
struct Asked {
    template: Arc<Template>,
    child: Link,
    user: Option<User>,
    report: Report,
}

impl Dispatcher {
    pub fn new(supervisor: Arc<Supervisor>, settings: Settings, starter: Caller) -> Arc<Self> {
        Arc::new(Self {
            catalog: Catalog::default(),
            supervisor,
            settings,
            starter,
            accepted: Semaphore::new(MOST_ACCEPTED),
            running: Semaphore::new(settings.parallel_calls),
        })
    }

    /// Dropping the future stops the call.
    pub async fn call(&self, caller: &Caller, name: &str, arguments: Map<String, Value>) -> Outcome {
        let mut entry = audit::Entry::begin(&self.supervisor.project, caller, name, &arguments);
        let outcome = self.admit(caller, name, arguments, &mut entry).await;
        entry.outcome = match &outcome {
            _ if entry.outcome == "refused" => "refused",
            Outcome::Answer(answer) if !answer.is_error => "ok",
            Outcome::Answer(_) => "error",
            Outcome::UnknownTool(_) => "unknown",
        };
        outcome
    }

    async fn admit(
        &self,
        caller: &Caller,
        name: &str,
        arguments: Map<String, Value>,
        entry: &mut audit::Entry<'_>,
    ) -> Outcome {
        let Ok(_place) = self.accepted.try_acquire() else {
            return Outcome::Answer(Answer::error(&format!(
                "{MOST_ACCEPTED} calls are waiting already. Send fewer at once."
            )));
        };
        let call = async {
            let _turn = self.running.acquire().await?;
            let Asked { template, mut child, user, report } =
                self.ask(&Order::Find(name.to_owned(), caller.clone())).await?;
            entry.user = user.map(|user| user.username).or(entry.user.take());
            if matches!(report, Report::Refused(_)) {
                entry.outcome = "refused";
            }
            let outcome = self.run(&template, &mut child, report, name, arguments).await;
            Ok(match outcome {
                Ok(outcome) => {
                    template.release(child);
                    outcome
                }
                Err(error) => Outcome::Answer(Answer::error(&template.masker.text(&format!("{error:#}")))),
            })
        };
        self.in_time(call).await.unwrap_or_else(|error| Outcome::Answer(Answer::error(&format!("{error:#}"))))
    }

    /// An error means that the child cannot be trusted to end by itself.
    async fn run(
        &self,
        template: &Template,
        child: &mut Link,
        found: Report,
        name: &str,
        arguments: Map<String, Value>,
    ) -> Result<Outcome> {
        let refuse = |message: &str| Ok(Outcome::Answer(Answer::error(&template.masker.text(message))));
        if let Some(failure) = &template.failure {
            if !template.may_rescue {
                return refuse(&format!(
                    "{failure}\nThis project listens to tool events, and listeners cannot run now, so no tool runs. \
                     Fix the error and call again, or set DEV_MCP_RESCUE=1 to read logs without them."
                ));
            }
            if let Report::Refused(message) = &found {
                return refuse(message);
            }
            if !matches!(found, Report::Found(_)) || !self.catalog.was_built_in(name) {
                return refuse(&format!("{failure}\nFix it and call again. No restart is needed."));
            }
        }
        let tool = match found {
            Report::Found(definition) => match self.catalog.compile(&definition) {
                Ok(tool) => tool,
                Err(error) => return refuse(&format!("{error:#}")),
            },
            Report::Unknown(names) => return Ok(Outcome::UnknownTool(unknown_tool(name, &names))),
            Report::Error(message) | Report::Refused(message) => return refuse(&message),
            _ => bail!(DIED),
        };
        match tool.check_arguments(arguments) {
            Ok(arguments) => child.send(&Order::Run(arguments)).await.map_err(|_| anyhow!(DIED))?,
            Err(message) => return refuse(&message),
        }
        match self.next_report(template, child).await? {
            Some(Report::Result(value)) => Ok(Outcome::Answer(Answer::of(&tool, value, &template.masker))),
            Some(Report::Error(message)) => refuse(&message),
            _ => bail!(DIED),
        }
    }

    /// The tools that the caller may call now.
    pub async fn tools(&self, caller: &Caller) -> Result<Arc<[Definition]>> {
        let Asked { template, child, report, .. } = self.in_time(self.ask(&Order::List(caller.clone()))).await?;
        template.release(child);
        let (is_starter, is_down) = (*caller == self.starter, template.failure.is_some());
        match report {
            Report::Tools(tools) => {
                let tools = self.catalog.usable(&tools, &template.masker);
                Ok(if is_starter { self.catalog.update(tools, is_down) } else { tools })
            }
            Report::Refused(message) if !is_down => bail!("{}", template.masker.text(&message)),
            // The client keeps its tools, and each call tells what is wrong.
            Report::Error(message) | Report::Refused(message) => {
                self.catalog.last().filter(|_| is_starter).ok_or_else(|| anyhow!("{}", template.masker.text(&message)))
            }
            _ => bail!(DIED),
        }
    }

    /// What the gate says of a caller, and of a tool, without running it. An error if TYPO3 could not be asked.
    pub async fn standing(&self, caller: &Caller, tool: Option<&str>) -> Result<Standing> {
        let order = Order::Find(tool.unwrap_or_default().to_owned(), caller.clone());
        let Asked { template, child, user, report } = self.in_time(self.ask(&order)).await?;
        template.release(child);
        let reason = match report {
            Report::Refused(reason) if template.failure.is_none() => reason,
            Report::Refused(message) | Report::Error(message) => bail!("{}", template.masker.text(&message)),
            _ => return Ok(Standing::Admitted(user)),
        };
        if let Some(tool) = tool {
            let mut entry = audit::Entry::begin(self.project(), caller, tool, &Map::new());
            (entry.user, entry.outcome) =
                (user.as_ref().map(|user| user.username.clone()).or(entry.user.take()), "refused");
        }
        Ok(if user.is_some() { Standing::Withheld(reason) } else { Standing::NoUser(reason) })
    }

    pub fn project(&self) -> &Project {
        &self.supervisor.project
    }

    /// What the boot has told of the installation. Null while it fails.
    pub async fn facts(&self) -> Result<Value> {
        Ok(self.supervisor.template().await?.facts.clone())
    }

    /// Like [`Self::tools`], but the first boot is not waited for if an earlier server has listed the
    /// tools from the very same files. Should they differ all the same, [`Self::changes`] tells.
    pub async fn tools_quickly(&self, caller: &Caller) -> Result<Arc<[Definition]>> {
        match self.catalog.unconfirmed().filter(|_| *caller == self.starter) {
            Some(tools) => Ok(tools),
            None => self.tools(caller).await,
        }
    }

    /// Signals each change of the tool list.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.catalog.changes()
    }

    /// Loads what an earlier server knew of the tools.
    pub async fn recall(&self) {
        if let Some(store) = self.store() {
            self.catalog.recall(&store, self.supervisor.fingerprint().await);
        }
    }

    /// Boots ahead of the first call and after each edit, and so notices a changed tool list. Never returns.
    pub async fn keep_fresh(&self) {
        let mut boots = self.supervisor.boots();
        loop {
            let fingerprint = self.supervisor.fingerprint().await;
            let listed = self.tools(&self.starter).await;
            boots.mark_unchanged();
            if let (Ok(_), Some(store)) = (listed, self.store()) {
                self.catalog.remember(&store, fingerprint);
            }
            tokio::select! {
                () = self.supervisor.files_changed() => {}
                _ = boots.changed() => {}
            }
        }
    }

    /// Only the whole list is kept from one server to the next.
    fn store(&self) -> Option<Store> {
        self.supervisor.store().filter(|_| self.starter.is_unrestricted())
    }

    /// Gives a child its first order. Nothing has run by then, so a dead spare or template costs only another try.
    async fn ask(&self, order: &Order) -> Result<Asked> {
        for _ in 0..5 {
            let template = self.supervisor.template().await?;
            if let Ok(mut child) = template.child().await
                && child.send(order).await.is_ok()
                && let Some(report) = self.next_report(&template, &mut child).await?
            {
                let (user, report) = match report {
                    Report::Identified(user) => {
                        (Some(user), self.next_report(&template, &mut child).await?.context(DIED)?)
                    }
                    report => (None, report),
                };
                return Ok(Asked { template, child, user, report });
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        bail!(DIED)
    }

    /// Acts on what the child mentions on the way to its answer.
    async fn next_report(&self, template: &Template, child: &mut Link) -> Result<Option<Report>> {
        let mut report = child.receive().await?;
        loop {
            match report {
                Some(Report::Loaded(classes)) => self.supervisor.note_classes(template, classes),
                Some(Report::Flushed {}) => self.supervisor.forget_caches()?,
                Some(Report::Limit { seconds, message }) => {
                    report = timeout(Duration::from_secs(seconds), child.receive())
                        .await
                        .map_err(|_| anyhow!(message))??;
                    continue;
                }
                answer => return Ok(answer),
            }
            report = child.receive().await?;
        }
    }

    async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let limit = self.settings.timeout;
        timeout(limit, work).await.unwrap_or_else(|_| {
            bail!("Stopped after {} s. Ask for less, or raise DEV_MCP_TIMEOUT (seconds).", limit.as_secs())
        })
    }
}

fn unknown_tool(name: &str, names: &[String]) -> String {
    let name = crate::text::shorten(name, 200);
    match nearest::names(&name, names).as_slice() {
        [] => format!("There is no tool \"{name}\"."),
        near => format!("There is no tool \"{name}\". Nearest: {}.", near.join(", ")),
    }
}
