//! What other users of the machine cannot see.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::run::Scratch;

const PLAY: &str = "play --hands 1 --strategy caller";

fn mode(scratch: &Scratch, name: &str) -> u32 {
    fs::metadata(scratch.path(name))
        .unwrap()
        .permissions()
        .mode()
        & 0o777
}

/// A data folder that is open to all, with this file in it.
fn open_folder(file: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(file, "");
    fs::set_permissions(scratch.path("data"), Permissions::from_mode(0o755)).unwrap();
    scratch
}

#[test]
fn the_data_folder_is_the_users_alone() {
    for scratch in [Scratch::new(), open_folder("data/unreadable/1.png")] {
        scratch.succeeds(PLAY);
        assert_eq!(mode(&scratch, "data"), 0o700);
    }
}

#[test]
fn in_a_shared_folder_only_railbirds_own_are_closed() {
    let scratch = open_folder("data/anothers.txt");
    scratch.succeeds(PLAY);
    let modes = ["data", "data/journals", "data/unreadable"].map(|it| mode(&scratch, it));
    assert_eq!(modes, [0o755, 0o700, 0o700]);
}

#[test]
fn no_lock_is_taken_under_a_name_that_others_can_write() {
    let scratch = Scratch::new();
    scratch.write("shared/precious", "kept");
    fs::set_permissions(scratch.path("shared"), Permissions::from_mode(0o1777)).unwrap();
    std::os::unix::fs::symlink("precious", scratch.path("shared/.hands.phhs.lock")).unwrap();
    let arena = "\"$0\" arena caller rock --hands 2 --history shared/hands.phhs";
    let ran = scratch.shell(&format!("HOME=$PWD/home XDG_CACHE_HOME= {arena}"));
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert_eq!(scratch.read("shared/precious"), b"kept");
    let cache = match cfg!(target_os = "macos") {
        true => "Library/Caches",
        false => ".cache",
    };
    assert_eq!(
        mode(&scratch, &format!("home/{cache}/railbird/locks")),
        0o700
    );
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Xvfb, Xephyr and xdpyinfo"]
fn a_launched_display_admits_only_those_with_its_cookie() {
    let client = "\
        xdpyinfo >/dev/null; echo with $? >> log
        XAUTHORITY=/dev/null xdpyinfo >/dev/null; echo without $? >> log
        stat -c %a \"$XAUTHORITY\" >> log; echo \"$XAUTHORITY\" > cookie; exit 3";
    let play = "\"$0\" play --profile pokerth --launch 'sh client'";
    let shown = format!(
        "mkfifo number; Xvfb -displayfd 3 -nolisten tcp 3>number & read number <number
        DISPLAY=:$number {play}; kill $!; wait"
    );
    for script in [format!("{play} --hidden"), shown] {
        let scratch = Scratch::new();
        scratch.write("client", client);
        let ran = scratch.shell(&script);
        let text = |name| String::from_utf8(scratch.read(name)).unwrap();
        assert_eq!(text("log"), "with 0\nwithout 1\n600\n", "{}", ran.err);
        let cookie = text("cookie");
        assert!(ran.err.contains(&format!("XAUTHORITY={}", cookie.trim())));
        assert!(!fs::exists(cookie.trim()).unwrap());
    }
}
