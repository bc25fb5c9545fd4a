//! A client on an X11 display of its own, which leaves the user their mouse and works under Wayland.

use std::env;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

use super::backend::LiveDesktop;
use super::interface::{Desktop, DesktopError};
use crate::text::quote;

/// These make the usual toolkits draw on X11, where they would prefer Wayland.
const X11_ONLY: [(&str, &str); 6] = [
    ("XDG_SESSION_TYPE", "x11"),
    ("QT_QPA_PLATFORM", "xcb"),
    ("GDK_BACKEND", "x11"),
    ("SDL_VIDEODRIVER", "x11"),
    ("MOZ_ENABLE_WAYLAND", "0"),
    ("ELECTRON_OZONE_PLATFORM_HINT", "x11"),
];

const AUTHORITY_VARIABLE: &str = "XAUTHORITY";

/// A program that is asked to end gets this many pauses to do so.
const FAREWELL_PAUSES: u32 = 50;
const PAUSE: Duration = Duration::from_millis(10);

/// What to start, and on what kind of display.
#[derive(Debug, Clone)]
pub struct Launch {
    /// The client's program and arguments.
    pub command: Vec<String>,
    pub size: [u16; 2],
    /// Whether the display is hidden, and not shown in a window.
    pub hidden: bool,
}

/// The client and its display, which both end when this is dropped. Only a program that has the
/// display's cookie can connect to it.
pub struct PrivateDisplay {
    client: Subprocess,
    name: String,
    /// It ends after the client, as fields are dropped in order.
    _server: Subprocess,
    authority: NamedTempFile,
}

impl PrivateDisplay {
    /// Starts the display and then the client, and connects to the display. No other thread may be at work
    /// meanwhile, as the environment is changed for a moment.
    pub fn start(launch: &Launch) -> Result<(PrivateDisplay, LiveDesktop), DesktopError> {
        if !cfg!(target_os = "linux") || cfg!(feature = "xcap") {
            let why = "--launch needs Linux, and a build without the xcap feature";
            return Err(DesktopError::Fatal(why.to_owned()));
        }
        let authority = write_authority().map_err(|error| {
            DesktopError::Fatal(format!("cannot write the display's cookie: {error}"))
        })?;
        let (server, name) = start_server(launch, authority.path()).map_err(DesktopError::Fatal)?;
        let desktop = connect(&name, authority.path())?;
        let (program, arguments) = (launch.command.split_first())
            .ok_or_else(|| DesktopError::Fatal("--launch names no program".to_owned()))?;
        let mut command = Command::new(program);
        command.args(arguments).envs(X11_ONLY).env("DISPLAY", &name);
        command.env(AUTHORITY_VARIABLE, authority.path());
        command.env_remove("WAYLAND_DISPLAY").stdout(Stdio::null());
        let client = Subprocess::start(&mut command).map_err(|error| {
            DesktopError::Fatal(format!("cannot start {}: {error}", quote(program)))
        })?;
        let display = PrivateDisplay {
            client,
            name,
            _server: server,
            authority,
        };
        Ok((display, desktop))
    }

    /// The display's name, such as `:5`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The X authority file with the display's cookie, which only this user can read.
    pub fn authority(&self) -> &Path {
        self.authority.path()
    }

    /// Why the client has failed, if it has. A command that ends well may have left the client running.
    pub fn failure(&mut self) -> Option<String> {
        let status = self.client.child.try_wait().ok()??;
        let why = |words| format!("the client ended with {status}{words}");
        (!status.success()).then(|| why(self.client.last_words()))
    }
}

/// An X authority file with one new cookie. It is for any host and display, since the server needs it
/// before it has chosen its number.
fn write_authority() -> io::Result<NamedTempFile> {
    const FAMILY_WILD: u16 = 0xffff;
    let mut cookie = [0; 16];
    File::open("/dev/urandom")?.read_exact(&mut cookie)?;
    let (address, display) = (b"", b"");
    let mut entry = FAMILY_WILD.to_be_bytes().to_vec();
    for field in [&address[..], display, b"MIT-MAGIC-COOKIE-1", &cookie] {
        entry.extend((field.len() as u16).to_be_bytes());
        entry.extend(field);
    }
    let mut file = NamedTempFile::with_prefix("railbird-xauth-")?;
    file.write_all(&entry).map(|()| file)
}

/// Opens every connection that play needs. enigo takes a cookie only from the file that the environment
/// names, which afterwards names the user's own again, for the sake of an `exec:` strategy.
fn connect(name: &str, authority: &Path) -> Result<LiveDesktop, DesktopError> {
    let users = env::var_os(AUTHORITY_VARIABLE);
    // SAFETY: play has not begun, so no other thread is running that could read the environment.
    unsafe { env::set_var(AUTHORITY_VARIABLE, authority) };
    let desktop = LiveDesktop::open_on(Some(name.to_owned()))
        .and_then(|mut desktop| desktop.pointer().map(|_| desktop));
    // SAFETY: as above.
    unsafe {
        match users {
            Some(file) => env::set_var(AUTHORITY_VARIABLE, file),
            None => env::remove_var(AUTHORITY_VARIABLE),
        }
    }
    desktop
}

/// Gives the server with the name of its display, which the server chooses among those that are free.
fn start_server(launch: &Launch, authority: &Path) -> Result<(Subprocess, String), String> {
    let (program, package, screen): (_, _, &[&str]) = match launch.hidden {
        true => ("Xvfb", "xvfb", &["-screen", "0"]),
        false => (
            "Xephyr",
            "xserver-xephyr",
            &["-title", "railbird", "-screen"],
        ),
    };
    if !launch.hidden && env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        return Err(
            "no display to show the client on: DISPLAY is not set; add --hidden".to_owned(),
        );
    }
    let mut command = Command::new(program);
    let [width, height] = launch.size;
    command.args(screen).arg(format!("{width}x{height}x24"));
    command.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"]);
    command.arg("-auth").arg(authority);
    let mut server = Subprocess::start(command.stdout(Stdio::piped())).map_err(|error| {
        format!("cannot start {program}: {error}; install it (`apt install {package}`)")
    })?;
    let output = server.child.stdout.take().expect("its output is piped");
    match BufReader::new(output).lines().next() {
        Some(Ok(number)) => Ok((server, format!(":{number}"))),
        _ => Err(format!("{program} did not start{}", server.last_words())),
    }
}

/// A running program, which ends with all that it has started when this is dropped.
struct Subprocess {
    child: Child,
    errors: File,
}

impl Subprocess {
    fn start(command: &mut Command) -> io::Result<Subprocess> {
        let errors = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stderr(errors.try_clone()?);
        #[cfg(target_os = "linux")]
        {
            use std::os::unix::process::CommandExt;
            // It is to end even if railbird is killed. In a group of its own, it outlasts a Ctrl-C
            // until the bot has seen its last click through.
            // SAFETY: `prctl` is a bare system call, which is safe between fork and exec.
            unsafe {
                command.process_group(0).pre_exec(|| {
                    libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGTERM);
                    Ok(())
                })
            };
        }
        let child = command.spawn()?;
        Ok(Subprocess { child, errors })
    }

    /// The last line of its standard error, as the end of a sentence.
    fn last_words(&mut self) -> String {
        let mut bytes = Vec::new();
        let _ = (self.errors.rewind()).and_then(|()| self.errors.read_to_end(&mut bytes));
        let text = String::from_utf8_lossy(&bytes);
        let last = text
            .lines()
            .rfind(|line| line.chars().any(char::is_lowercase));
        last.map_or(String::new(), |line| format!(": {}", quote(line)))
    }
}

impl Drop for Subprocess {
    fn drop(&mut self) {
        #[cfg(target_os = "linux")]
        if let Ok(group) = i32::try_from(self.child.id()) {
            // SAFETY: `killpg` touches no memory. A group's number is not given out again while it
            // has a member, and a server must be asked to end so that it removes its socket.
            unsafe { libc::killpg(group, libc::SIGTERM) };
        }
        for _ in 0..FAREWELL_PAUSES {
            if !matches!(self.child.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(PAUSE);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
