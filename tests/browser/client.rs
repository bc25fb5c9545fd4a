//! The test page in Chromium, on a display and a server of its own.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

use crate::game::Game;
use crate::xvfb::Xvfb;

/// Only a hang takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub struct Table {
    pub game: Game,
    /// The version that the page has painted.
    painted: i64,
    /// Whether the game goes on by itself, as it does for the bot.
    pub is_running: bool,
    /// The middle of each control on the screen, by its id.
    pub places: HashMap<String, [i32; 2]>,
}

type Shared = Arc<(Mutex<Table>, Condvar)>;

pub struct Client {
    shared: Shared,
    chromium: Child,
    pub display: Xvfb,
    _home: tempfile::TempDir,
}

impl Client {
    pub fn open(seed: u64) -> Client {
        let table = Table {
            game: Game::new(seed),
            painted: -1,
            is_running: false,
            places: HashMap::new(),
        };
        let shared: Shared = Arc::new((Mutex::new(table), Condvar::new()));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        let served = Arc::clone(&shared);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let shared = Arc::clone(&served);
                thread::spawn(move || serve(stream, &shared));
            }
        });
        let (display, home) = (Xvfb::start(1100, 800), tempfile::tempdir().unwrap());
        let chromium = Command::new("chromium")
            .args([
                "--no-sandbox",
                "--test-type",
                "--disable-gpu",
                "--no-first-run",
                "--disable-dev-shm-usage",
            ])
            .args([
                "--disable-background-networking",
                "--no-proxy-server",
                "--window-position=20,20",
                "--window-size=1000,700",
            ])
            .arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
            .arg(format!("--user-data-dir={}", home.path().display()))
            .arg(format!("--app=http://{address}/?seed={seed}"))
            .env("DISPLAY", &display.name)
            .env("HOME", home.path())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()
            .unwrap();
        Client {
            shared,
            chromium,
            display,
            _home: home,
        }
    }

    /// Changes the table, and waits for the page to show it.
    pub fn change(&self, change: impl FnOnce(&mut Table)) -> MutexGuard<'_, Table> {
        let (table, changed) = &*self.shared;
        let mut table = table.lock().unwrap();
        change(&mut table);
        changed.notify_all();
        let waited = changed.wait_timeout_while(table, PATIENCE, |it| it.painted < it.game.version);
        let (table, waited) = waited.unwrap();
        assert!(!waited.timed_out(), "the page does not paint");
        table
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let group = format!("-{}", self.chromium.id());
        let _ = Command::new("kill").args(["-KILL", "--", &group]).status();
        let _ = self.chromium.wait();
    }
}

/// The state, once it is newer than the version that the page has `painted`.
fn state((table, changed): &(Mutex<Table>, Condvar), painted: i64) -> String {
    let mut table = table.lock().unwrap();
    table.painted = painted;
    changed.notify_all();
    // The end of a hand stays long enough to be read.
    let pause = Duration::from_millis(if table.game.is_over() { 350 } else { 40 });
    let waited = changed.wait_timeout_while(table, pause, |it| it.game.version == painted);
    let (mut table, waited) = waited.unwrap();
    if waited.timed_out() && table.is_running && !table.game.needs_a_click() {
        table.game.step();
    }
    table.game.state().to_string()
}

fn serve(mut stream: TcpStream, shared: &Shared) -> Option<()> {
    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
    let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
    let target = head.first()?.split(' ').nth(1)?;
    let (kind, body) = match target.split_once('?').unwrap_or((target, "")) {
        ("/", _) => ("text/html", include_str!("page.html").to_owned()),
        ("/page.js", _) => ("text/javascript", include_str!("page.js").to_owned()),
        ("/state", painted) => ("application/json", state(shared, painted.parse().ok()?)),
        ("/places", all) => {
            let place = |it: &str| {
                let [id, x, y] = it.split(',').collect::<Vec<_>>()[..] else {
                    return None;
                };
                Some((id.to_owned(), [x.parse().ok()?, y.parse().ok()?]))
            };
            shared.0.lock().unwrap().places = all.split('&').filter_map(place).collect();
            ("text/plain", String::new())
        }
        ("/act", what) => {
            shared.0.lock().unwrap().game.click(what);
            shared.1.notify_all();
            ("text/plain", String::new())
        }
        _ => return None,
    };
    let head = format!("Content-Type: {kind}; charset=utf-8\r\nCache-Control: no-store");
    let answer = format!("HTTP/1.0 200 OK\r\n{head}\r\n\r\n{body}");
    stream.write_all(answer.as_bytes()).ok()
}
