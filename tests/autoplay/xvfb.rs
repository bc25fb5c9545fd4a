//! A display of a test's own.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Xvfb {
    server: Child,
    pub name: String,
}

impl Xvfb {
    pub fn start(width: u32, height: u32) -> Xvfb {
        let args = format!("-displayfd 1 -screen 0 {width}x{height}x24 -noreset -nolisten tcp");
        let mut server = Command::new("Xvfb")
            .args(args.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let name = format!(":{}", lines.next().unwrap().unwrap());
        Xvfb { server, name }
    }

    /// Asks it to end, so that it removes its socket.
    pub fn stop(&mut self) {
        if self.server.try_wait().unwrap().is_none() {
            let id = self.server.id().to_string();
            Command::new("kill").arg(id).status().unwrap();
            self.server.wait().unwrap();
        }
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        self.stop();
    }
}
