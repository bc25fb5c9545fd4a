//! `railbird doctor`: can this machine capture, click and read a client?

use std::io::{self, Write};
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use serde::Serialize;

use super::Status;
use super::support::print_json;
use crate::autoplay::{Legibility, TableWindow, examine};
use crate::desktop::{Desktop, LiveDesktop, Lock, Window, back_end_name};
use crate::simd::Simd;
use crate::store;
use crate::study::solution::threads_or_cores;
use crate::text::{counted, joined, printable, quote};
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

/// A [`Check`] but for its name.
type Finding = (Verdict, String, Option<&'static str>);

fn ok(detail: impl ToString) -> Finding {
    (Verdict::Ok, detail.to_string(), None)
}

fn warning(detail: impl ToString, remedy: &'static str) -> Finding {
    (Verdict::Warning, detail.to_string(), Some(remedy))
}

fn failed(detail: impl ToString, remedy: &'static str) -> Finding {
    (Verdict::Failed, detail.to_string(), Some(remedy))
}

fn skipped(needs: &str) -> Finding {
    (Verdict::Skipped, format!("needs {needs}"), None)
}

fn display(desktop: &LiveDesktop) -> Finding {
    let screen = desktop.screen();
    let kind = desktop.blind_spot().map_or("", |_| ", Xwayland");
    ok(format!("{}×{}{kind}", screen.width, screen.height))
}

fn capture(desktop: &mut LiveDesktop) -> Finding {
    let (screen, began) = (desktop.screen(), desktop.now());
    let blank = desktop.capture(screen).map(|it| it.pixels().all_equal());
    let (time, through) = ((desktop.now() - began).as_millis(), back_end_name());
    let to_show = "unlock the screen, and open the client on this display";
    let to_mend = "use a 24-bit display, with the client on the primary monitor";
    match (blank, desktop.blind_spot()) {
        (Ok(true), Some(remedy)) => warning("no window uses Xwayland", remedy),
        (Ok(true), None) => warning("the whole screen is one colour", to_show),
        (Ok(false), _) => ok(format!("the whole screen in {time} ms, through {through}")),
        (Err(error), _) => failed(error, to_mend),
    }
}

fn input(desktop: &mut LiveDesktop) -> Finding {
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
        Ok(true) => ok("the pointer moves where it is told"),
        Ok(false) => failed("the pointer did not move", remedy),
        Err(error) => failed(error, remedy),
    }
}

fn scaling(desktop: &LiveDesktop) -> Finding {
    let Some(scale) = desktop.scaling() else {
        return ok("none is set");
    };
    match format!("{:.0}%", scale * 100.0) {
        percent if (0.99..=2.01).contains(&scale) => ok(percent),
        percent => warning(percent, "set the display's scaling between 100 and 200%"),
    }
}

fn windows(desktop: &mut LiveDesktop) -> Finding {
    let titled = desktop.windows().map(|windows| {
        let titled = windows.iter().filter(|window| !window.title.is_empty());
        let line = |it: &Window| format!("{} {}", it.id, quote(&it.title));
        joined(titled.map(line), "\n")
    });
    match titled {
        Ok(lines) if lines.is_empty() => ok("none with a title"),
        Ok(lines) => ok(lines),
        Err(error) => failed(error, "check the display"),
    }
}

fn table(desktop: &mut LiveDesktop, profile: Profile, pick: Option<&str>) -> Finding {
    let examined = TableWindow::for_profile(desktop, &profile, pick, false)
        .and_then(|window| examine(desktop, window, profile.into()));
    let to_open = "open a table, and keep it uncovered and wholly on the screen";
    let to_mend = "keep the table uncovered, wholly on the screen and in a look that the profile knows, or make a profile with `railbird calibrate auto`";
    match examined {
        Ok(Legibility::Readable(at)) => {
            ok(format!("{}×{} at {},{}", at.width, at.height, at.x, at.y))
        }
        Ok(Legibility::Unreadable(why)) => failed(why, to_mend),
        Ok(Legibility::NoTable(why)) => warning(why, to_open),
        Err(error) => warning(error, to_open),
    }
}

/// The system's permissions show in the display and input checks; this is the data folder's.
fn permissions() -> Finding {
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
    let remedy = "free some space, or set RAILBIRD_DATA_DIR to a writable folder";
    probe().map_or_else(|error| failed(error, remedy), ok)
}

/// The servers that `play --launch` needs.
fn launching() -> Finding {
    let is_missing = |program: &&str| Command::new(program).arg("-help").output().is_err();
    let missing: Vec<_> = ["Xephyr", "Xvfb"].into_iter().filter(is_missing).collect();
    if missing.is_empty() {
        return ok("Xephyr and Xvfb are installed");
    }
    warning(
        format!("not installed: {}", missing.join(", ")),
        "only `play --launch` needs them: Xephyr (xserver-xephyr) to show the client, and Xvfb (xvfb) to hide it",
    )
}

fn cpu() -> Finding {
    let (simd, threads) = (Simd::chosen().name(), threads_or_cores(0));
    let detail = format!("{simd} instructions, {}", counted(threads, "thread"));
    let remedy =
        "equity is several times faster with AVX2 or AVX-512; unset RAILBIRD_SIMD if it is set";
    match cfg!(target_arch = "x86_64") && simd == "portable" {
        true => warning(detail, remedy),
        false => ok(detail),
    }
}

fn checks(args: &Args) -> Vec<Check> {
    let (mut desktop, profile) = (LiveDesktop::open(), Profile::load(&args.profile));
    let to_do_without = "equity, replay and the practice table work without one";
    let to_install = "install the client, or set RAILBIRD_CLIENT_DATA to its data folder";
    let shown = (desktop.as_ref()).map_or_else(|error| failed(error, to_do_without), display);
    let mut on_display = |check: fn(&mut LiveDesktop) -> Finding| match &mut desktop {
        Ok(desktop) => check(desktop),
        Err(_) => skipped("a display"),
    };
    let mut found = vec![
        ("display", shown),
        ("capture", on_display(capture)),
        ("input", on_display(input)),
        ("scaling", on_display(|desktop| scaling(desktop))),
        ("windows", on_display(windows)),
    ];
    let files = match &profile {
        Ok(it) => ok(format!("the {} profile and its templates load", it.name())),
        Err(error) => failed(error, to_install),
    };
    let table = match (&mut desktop, profile) {
        (_, Ok(it)) if it.play.practice.is_some() => ok("the practice table is built in"),
        (Ok(desktop), Ok(profile)) => table(desktop, profile, args.window.as_deref()),
        _ => skipped("a display and the client's files"),
    };
    found.extend([("client files", files), ("table", table)]);
    found.extend([("permissions", permissions()), ("cpu", cpu())]);
    found.extend(cfg!(target_os = "linux").then(|| ("launch", launching())));
    let named = |(name, (status, detail, remedy))| Check {
        name,
        status,
        detail,
        remedy,
    };
    found.into_iter().map(named).collect()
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
                let head = std::mem::take(&mut head);
                writeln!(stdout, "{head:<22} {}", printable(line))?;
            }
        }
    }
    Ok(Status::of_check(passed))
}
