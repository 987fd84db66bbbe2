//! Talking to a child: its first order, what it mentions on the way, and the time limit.

use std::{sync::Arc, time::Duration};

use anyhow::{Context, Result, anyhow, bail};
use tokio::time::timeout;

use super::Dispatcher;
use crate::{
    caller::User,
    process::frame::{Order, Report},
    supervisor::{Link, Template},
};

/// More than there are spares, since all of them may be dead.
const MOST_TRIES: usize = 16;
pub const DIED: &str =
    "The process of this call ended without an answer: it crashed or was killed. See the server's stderr.";

/// A child that has answered its first order.
pub struct Asked {
    pub template: Arc<Template>,
    pub child: Link,
    pub user: Option<User>,
    pub report: Report,
}

impl Dispatcher {
    /// Gives a child its first order. Nothing has run by then, so a dead spare or template costs only another try.
    pub(super) async fn ask(&self, order: &Order) -> Result<Asked> {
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
    pub(super) async fn next_report(&self, template: &Template, child: &mut Link) -> Result<Option<Report>> {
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

    pub(super) async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        let limit = self.settings.timeout;
        timeout(limit, work).await.unwrap_or_else(|_| {
            bail!("Stopped after {} s. Ask for less, or raise DEV_MCP_TIMEOUT (seconds).", limit.as_secs())
        })
    }
}
