//! The transport. Threads do the blocking I/O, so pipes, sockets, terminals and files all work alike.

use std::{
    fs::File,
    io::{self, Write},
    os::fd::AsFd,
    sync::mpsc as blocking,
    thread,
};

use nix::fcntl::{FcntlArg, OFlag, fcntl};
use rmcp::{
    RoleServer,
    model::{ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, RequestId, ServerJsonRpcMessage},
    transport::Transport,
};
use serde::Serialize;
use tokio::sync::{mpsc, oneshot};
use tokio_util::sync::CancellationToken;

use super::lines;

pub struct Stdio {
    incoming: mpsc::Receiver<ClientJsonRpcMessage>,
    outgoing: blocking::Sender<Vec<u8>>,
    /// rmcp would give these only five seconds after the end of input.
    unanswered: Vec<RequestId>,
    input_ended: CancellationToken,
}

impl Stdio {
    /// The receiver completes once the transport is gone and all its output is written.
    pub fn new(mut output: File) -> io::Result<(Self, oneshot::Receiver<()>)> {
        make_blocking(io::stdin())?;
        make_blocking(&output)?;
        let (outgoing, queued) = blocking::channel::<Vec<u8>>();
        let (done, written) = oneshot::channel();
        thread::Builder::new().spawn(move || {
            let _ = queued.iter().try_for_each(|line| output.write_all(&line));
            done.send(())
        })?;

        let (arrived, incoming) = mpsc::channel(16);
        let refusals = outgoing.clone();
        thread::Builder::new().spawn(move || {
            lines::read(io::stdin().lock(), |line| match line {
                Ok(message) => drop(arrived.blocking_send(message)),
                Err(refusal) => drop(queue(&refusals, &refusal)),
            })
        })?;
        Ok((Self { incoming, outgoing, unanswered: Vec::new(), input_ended: CancellationToken::new() }, written))
    }

    pub fn input_ended(&self) -> CancellationToken {
        self.input_ended.clone()
    }

    fn settle(&mut self, id: Option<&RequestId>) {
        self.unanswered.retain(|open| Some(open) != id);
    }
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(&mut self, message: ServerJsonRpcMessage) -> impl Future<Output = io::Result<()>> + Send + 'static {
        match &message {
            JsonRpcMessage::Response(response) => self.settle(Some(&response.id)),
            JsonRpcMessage::Error(error) => self.settle(error.id.as_ref()),
            _ => {}
        }
        std::future::ready(queue(&self.outgoing, &message))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        while let Some(message) = self.incoming.recv().await {
            match &message {
                JsonRpcMessage::Request(request) => self.unanswered.push(request.id.clone()),
                JsonRpcMessage::Notification(notice) => {
                    if let ClientNotification::CancelledNotification(cancelled) = &notice.notification {
                        self.settle(cancelled.params.request_id.as_ref());
                    }
                }
                // The server asks nothing, so a reply answers nothing.
                JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => continue,
            }
            return Some(message);
        }
        self.input_ended.cancel();
        if !self.unanswered.is_empty() {
            // rmcp has to drop this future to send a reply, and then asks again.
            std::future::pending::<()>().await;
        }
        None
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn queue(outgoing: &blocking::Sender<Vec<u8>>, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    outgoing.send(line).map_err(|_| io::ErrorKind::BrokenPipe.into())
}

fn make_blocking(stream: impl AsFd) -> nix::Result<()> {
    let flags = OFlag::from_bits_retain(fcntl(&stream, FcntlArg::F_GETFL)?);
    fcntl(&stream, FcntlArg::F_SETFL(flags - OFlag::O_NONBLOCK)).map(drop)
}
