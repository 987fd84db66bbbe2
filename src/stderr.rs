//! Messages for the person who has started the server.

use std::io::{self, Write};

/// Unlike `eprintln!`, this does not panic when the client has closed stderr.
pub fn warn(message: &str) {
    let _ = writeln!(io::stderr(), "devmcp: {message}");
}
