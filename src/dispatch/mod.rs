//! The one path that every request takes, whether it comes from a client or from the command line.

mod ahead;
mod listing;

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Map, Value};
use tokio::{sync::Semaphore, time::timeout};

use crate::{
    answer::Answer,
    audit,
    caller::{Caller, User},
    catalog::Catalog,
    nearest,
    process::frame::{Order, Report},
    project::Project,
    settings::Settings,
    supervisor::{Link, Supervisor, Template},
};
use ahead::SlowCalls;

/// A tool's name and its arguments.
pub type Call = (String, Map<String, Value>);

/// Calls beyond these, running and waiting together, are refused.
const MOST_ACCEPTED: usize = 256;
/// More than there are spares, since all of them may be dead.
const MOST_TRIES: usize = 16;
const DIED: &str =
    "The process of this call ended without an answer: it crashed or was killed. See the server's stderr.";

pub struct Dispatcher {
    supervisor: Arc<Supervisor>,
    catalog: Catalog,
    slow_calls: SlowCalls,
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
            slow_calls: SlowCalls::default(),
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

    /// What the gate says of a caller, and of a tool, without running it. An error if TYPO3 could not be asked.
    pub async fn standing(&self, caller: &Caller, call: Option<&Call>) -> Result<Standing> {
        let order = Order::Find(call.map(|(tool, _)| tool.clone()).unwrap_or_default(), caller.clone());
        let Asked { template, child, user, report } = self.in_time(self.ask(&order)).await?;
        template.release(child);
        let reason = match report {
            Report::Refused(reason) if template.failure.is_none() => reason,
            Report::Refused(message) | Report::Error(message) => bail!("{}", template.masker.text(&message)),
            _ => return Ok(Standing::Admitted(user)),
        };
        if let Some((tool, arguments)) = call {
            let mut entry = audit::Entry::begin(self.project(), caller, tool, arguments);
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

    /// Gives a child its first order. Nothing has run by then, so a dead spare or template costs only another try.
    async fn ask(&self, order: &Order) -> Result<Asked> {
        for _ in 0..MOST_TRIES {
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
                Some(Report::Slow(tool, arguments)) => self.slow_calls.note((tool, arguments)),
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
