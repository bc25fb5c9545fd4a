//! `railbird doctor`: can this machine capture, click and read a client?

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use serde::Serialize;

use super::Status;
use super::support::print_json;
use crate::autoplay::{Legibility, TableWindow, examine};
use crate::desktop::{Desktop, LiveDesktop, Lock, back_end_name};
use crate::simd::Simd;
use crate::store;
use crate::text::{counted, printable, quote};
use crate::vision::{Point, Profile};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The pointer is moved by two pixels and put back; nothing is clicked. The status is 1 if a check fails."
)]
pub struct Args {
    /// The client to check for
    #[arg(long, value_name = "NAME|FILE", default_value = "pokerth")]
    profile: String,
    /// One of several tables, by its window's id or part of its title
    #[arg(long, value_name = "ID|TITLE")]
    window: Option<String>,
    /// Print the checks as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Ok,
    Warning,
    Failed,
    /// It depends on a check that failed.
    Skipped,
}

#[derive(Debug, Serialize)]
struct Check {
    name: &'static str,
    status: Verdict,
    detail: String,
    remedy: Option<&'static str>,
}

impl Check {
    fn ok(name: &'static str, detail: impl ToString) -> Check {
        Check {
            name,
            status: Verdict::Ok,
            detail: detail.to_string(),
            remedy: None,
        }
    }

    fn warning(name: &'static str, detail: impl ToString, remedy: &'static str) -> Check {
        Check {
            status: Verdict::Warning,
            remedy: Some(remedy),
            ..Check::ok(name, detail)
        }
    }

    fn failed(name: &'static str, detail: impl ToString, remedy: &'static str) -> Check {
        Check {
            status: Verdict::Failed,
            ..Check::warning(name, detail, remedy)
        }
    }

    fn skipped(name: &'static str, needs: &str) -> Check {
        Check {
            status: Verdict::Skipped,
            ..Check::ok(name, format!("needs {needs}"))
        }
    }
}

fn capture(desktop: &mut LiveDesktop) -> Check {
    let (screen, began) = (desktop.screen(), desktop.now());
    let blank = desktop.capture(screen).map(|frame| {
        frame
            .pixels()
            .all(|pixel| Some(pixel) == frame.pixels().next())
    });
    match blank {
        Ok(true) => match desktop.blind_spot() {
            Some(remedy) => Check::warning("capture", "no window uses Xwayland", remedy),
            None => Check::warning(
                "capture",
                "the whole screen is one colour",
                "unlock the screen, and open the client on this display",
            ),
        },
        Ok(false) => Check::ok(
            "capture",
            format!(
                "the whole screen in {} ms, through {}",
                (desktop.now() - began).as_millis(),
                back_end_name()
            ),
        ),
        Err(error) => Check::failed(
            "capture",
            error,
            "use a 24-bit display, with the client on the primary monitor",
        ),
    }
}

fn input(desktop: &mut LiveDesktop) -> Check {
    let is_wayland = desktop.blind_spot().is_some();
    let mut nudge = || {
        desktop.take_input(Duration::from_secs(5))?;
        let home = desktop.pointer()?;
        let remark = Point::new(home.x + if home.x > 2 { -2 } else { 2 }, home.y);
        desktop.move_pointer(remark)?;
        let moved = desktop.pointer()? != home;
        desktop.move_pointer(home).map(|()| moved)
    };
    let remedy = if cfg!(target_os = "macos") {
        "allow this terminal under Privacy & Security, Accessibility"
    } else if cfg!(windows) {
        "run the client without administrator rights, which block input from other programs"
    } else if is_wayland {
        "allow remote interaction if the desktop asks, or use `railbird play --launch COMMAND`"
    } else {
        "use an X server with the XTEST extension, and no program that grabs the pointer"
    };
    let nudged = nudge();
    match desktop.unlock(Lock::Input).and(nudged) {
        Ok(true) => Check::ok("input", "the pointer moves where it is told"),
        Ok(false) => Check::failed("input", "the pointer did not move", remedy),
        Err(error) => Check::failed("input", error, remedy),
    }
}

fn scaling(desktop: &LiveDesktop) -> Check {
    match desktop.scaling() {
        None => Check::ok("scaling", "none is set"),
        Some(scale) if (0.99..=2.01).contains(&scale) => {
            Check::ok("scaling", format!("{:.0}%", scale * 100.0))
        }
        Some(scale) => Check::warning(
            "scaling",
            format!("{:.0}%", scale * 100.0),
            "set the display's scaling between 100 and 200%",
        ),
    }
}

fn windows(desktop: &mut LiveDesktop) -> Check {
    match desktop.windows() {
        Ok(windows) => {
            let titled = windows.iter().filter(|window| !window.title.is_empty());
            let lines: Vec<String> = titled
                .map(|window| format!("{} {}", window.id, quote(&window.title)))
                .collect();
            Check::ok(
                "windows",
                if lines.is_empty() {
                    "none with a title".to_owned()
                } else {
                    lines.join("\n")
                },
            )
        }
        Err(error) => Check::failed("windows", error, "check the display"),
    }
}

fn table(desktop: &mut LiveDesktop, profile: Profile, pick: Option<&str>) -> Check {
    let examined = TableWindow::for_profile(desktop, &profile, pick, false)
        .and_then(|window| examine(desktop, window, profile.into()));
    let to_open = "open a table, and keep it uncovered and wholly on the screen";
    let to_mend = "keep the table uncovered, wholly on the screen and in a look that the profile knows, or make a profile with `railbird calibrate auto`";
    match examined {
        Ok(Legibility::Readable(at)) => Check::ok(
            "table",
            format!("{}×{} at {},{}", at.width, at.height, at.x, at.y),
        ),
        Ok(Legibility::Unreadable(why)) => Check::failed("table", why, to_mend),
        Ok(Legibility::NoTable(why)) => Check::warning("table", why, to_open),
        Err(error) => Check::warning("table", error, to_open),
    }
}

/// The system's permissions show in the display and input checks; this is the data folder's.
fn permissions() -> Check {
    let probe = || -> anyhow::Result<String> {
        let folder = store::data_dir()?;
        let named =
            |error: io::Error| anyhow::anyhow!("cannot write to {}: {error}", folder.display());
        let mut file = std::fs::create_dir_all(&folder)
            .and_then(|()| tempfile::tempfile_in(&folder))
            .map_err(named)?;
        file.write_all(&[0; 4096]).map_err(named)?;
        Ok(format!("{} is writable", folder.display()))
    };
    match probe() {
        Ok(detail) => Check::ok("permissions", detail),
        Err(error) => Check::failed(
            "permissions",
            error,
            "free some space, or set RAILBIRD_DATA_DIR to a writable folder",
        ),
    }
}

/// The servers that `play --launch` needs.
fn launching() -> Check {
    let is_missing = |program: &&str| {
        let help = Command::new(program).arg("-help").output();
        help.is_err()
    };
    let missing: Vec<_> = ["Xephyr", "Xvfb"].into_iter().filter(is_missing).collect();
    if missing.is_empty() {
        return Check::ok("launch", "Xephyr and Xvfb are installed");
    }
    Check::warning(
        "launch",
        format!("not installed: {}", missing.join(", ")),
        "only `play --launch` needs them: Xephyr (xserver-xephyr) to show the client, and Xvfb (xvfb) to hide it",
    )
}

fn cpu() -> Check {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let detail = format!(
        "{} instructions, {}",
        Simd::chosen().name(),
        counted(threads, "thread")
    );
    if cfg!(target_arch = "x86_64") && Simd::chosen().name() == "portable" {
        return Check::warning(
            "cpu",
            detail,
            "equity is several times faster with AVX2 or AVX-512; unset RAILBIRD_SIMD if it is set",
        );
    }
    Check::ok("cpu", detail)
}

fn checks(args: &Args) -> Vec<Check> {
    let (mut desktop, profile) = (LiveDesktop::open(), Profile::load(&args.profile));
    let mut checks = Vec::new();
    match &mut desktop {
        Ok(desktop) => {
            let screen = desktop.screen();
            let kind = desktop.blind_spot().map_or("", |_| ", Xwayland");
            checks.push(Check::ok(
                "display",
                format!("{}×{}{kind}", screen.width, screen.height),
            ));
            checks.extend([
                capture(desktop),
                input(desktop),
                scaling(desktop),
                windows(desktop),
            ]);
        }
        Err(error) => {
            checks.push(Check::failed(
                "display",
                error,
                "equity, replay and the practice table work without one",
            ));
            checks.extend(
                ["capture", "input", "scaling", "windows"]
                    .map(|name| Check::skipped(name, "a display")),
            );
        }
    }
    checks.push(match &profile {
        Ok(profile) => Check::ok(
            "client files",
            format!("the {} profile and its templates load", profile.name()),
        ),
        Err(error) => Check::failed(
            "client files",
            error,
            "install the client, or set RAILBIRD_CLIENT_DATA to its data folder",
        ),
    });
    checks.push(match (&mut desktop, profile) {
        (_, Ok(profile)) if profile.play.practice.is_some() => {
            Check::ok("table", "the practice table is built in")
        }
        (Ok(desktop), Ok(profile)) => table(desktop, profile, args.window.as_deref()),
        _ => Check::skipped("table", "a display and the client's files"),
    });
    checks.extend([permissions(), cpu()]);
    checks.extend(cfg!(target_os = "linux").then(launching));
    checks
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let checks = checks(&args);
    let passed = checks.iter().all(|check| check.status != Verdict::Failed);
    if args.json {
        print_json(&serde_json::json!({ "ok": passed, "checks": checks }))?;
    } else {
        let mut stdout = io::stdout().lock();
        for check in &checks {
            let verdict = ["ok", "warning", "FAILED", "skipped"][check.status as usize];
            let mut head = format!("{verdict:<8} {}", check.name);
            let remedy = check.remedy.map(|remedy| format!("→ {remedy}"));
            for line in check.detail.lines().chain(remedy.as_deref()) {
                writeln!(
                    stdout,
                    "{:<22} {}",
                    std::mem::take(&mut head),
                    printable(line)
                )?;
            }
        }
    }
    Ok(if passed { Status::Done } else { Status::Failed })
}
