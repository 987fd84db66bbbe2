//! Asks the gate ahead of a call, for those who must refuse in their own way: HTTP, tokens and the start.

use anyhow::{Result, bail};

use super::{Asked, Call, Dispatcher};
use crate::{
    audit,
    caller::{Caller, User},
    process::frame::{Order, Refusal, Report},
};

pub enum Standing {
    Admitted(Option<User>),
    /// The caller's user may not sign in.
    NoUser(String),
    /// The tool is not for this caller.
    Withheld(Refusal),
}

impl Dispatcher {
    /// What the gate says of a caller, and of a tool, without running it. An error if TYPO3 could not be asked.
    pub async fn standing(&self, caller: &Caller, call: Option<&Call>) -> Result<Standing> {
        let order = Order::Find(call.map(|(tool, _)| tool.clone()).unwrap_or_default(), caller.clone());
        let Asked { template, child, user, report } = self.in_time(self.ask(&order)).await?;
        template.release(child);
        let refusal = match report {
            Report::Refused(refusal) if template.failure.is_none() => refusal,
            Report::Refused(Refusal { reason: message, .. }) | Report::Error(message) => {
                bail!("{}", template.masker.text(&message))
            }
            _ => return Ok(Standing::Admitted(user)),
        };
        if let Some((tool, arguments)) = call {
            let mut entry = audit::Entry::begin(self.project(), caller, tool, arguments);
            (entry.user, entry.outcome) =
                (user.as_ref().map(|user| user.username.clone()).or(entry.user.take()), "refused");
        }
        Ok(if user.is_some() { Standing::Withheld(refusal) } else { Standing::NoUser(refusal.reason) })
    }
}
