//! Who asks. The child decides what that allows, since only it can read the user.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct Caller {
    /// A uid or username. None has the full rights of whoever started the server.
    pub user: Option<String>,
    /// None narrows nothing.
    pub scopes: Option<Vec<String>>,
    pub transport: String,
}

#[derive(Clone, Debug, Deserialize)]
pub struct User {
    pub uid: u32,
    pub username: String,
}

impl Caller {
    pub fn is_unrestricted(&self) -> bool {
        self.user.is_none() && self.scopes.is_none()
    }
}
