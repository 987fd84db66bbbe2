//! Does the slow work of recent calls again after a boot, so that it is kept by the time somebody asks.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use anyhow::Result;
use parking_lot::Mutex;
use tokio::time::sleep;

use super::{Call, Dispatcher};
use crate::process::frame::Order;

const MOST_CALLS: usize = 8;
const REMEMBERED_FOR: Duration = Duration::from_secs(15 * 60);
const PAUSE: Duration = Duration::from_millis(100);

/// The calls that had to compute what a child keeps, newest first.
#[derive(Default)]
pub struct SlowCalls(Mutex<VecDeque<(Instant, Call)>>);

impl SlowCalls {
    pub fn note(&self, call: Call) {
        let mut calls = self.0.lock();
        calls.retain(|(_, known)| *known != call);
        calls.push_front((Instant::now(), call));
        calls.truncate(MOST_CALLS);
    }

    fn recent(&self) -> Vec<Call> {
        self.0
            .lock()
            .iter()
            .filter(|(noted, _)| noted.elapsed() < REMEMBERED_FOR)
            .map(|(_, call)| call.clone())
            .collect()
    }
}

impl Dispatcher {
    /// Gives way to real calls, and never causes a boot.
    pub(super) async fn work_ahead(&self) -> Result<()> {
        for call in self.slow_calls.recent() {
            sleep(PAUSE).await;
            while self.running.available_permits() < self.settings.parallel_calls {
                sleep(PAUSE).await;
            }
            let Some(template) = self.supervisor.booted_template().await else { break };
            let mut child = template.child().await?;
            child.send(&Order::Prepare(call.0, call.1)).await?;
            self.in_time(self.next_report(&template, &mut child)).await?;
            template.release(child);
        }
        Ok(())
    }
}
