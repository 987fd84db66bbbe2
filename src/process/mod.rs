//! What the server, the template and its children say to each other, and the PHP processes' end of it.

pub mod frame;
mod hangup;
pub mod worker;
