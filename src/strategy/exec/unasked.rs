//! Tells what a program printed before it was asked, which is no answer.

use std::fs;
use std::process::{ChildStdin, ChildStdout};
use std::thread;
use std::time::{Duration, Instant};

/// A program that stays busy for this long between questions is taken never to rest.
const PATIENCE: Duration = Duration::from_secs(1);

/// Waits until the process sleeps, as it does once it waits for a question, so that all it had left
/// to print is in its pipe. Only Linux tells; elsewhere, and for a process that never rests, this
/// returns false.
pub fn wait_until_idle(process: u32) -> bool {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        let Ok(status) = fs::read_to_string(format!("/proc/{process}/stat")) else {
            break;
        };
        // The state follows the name in brackets: R is running, and D is waiting for a disk.
        match status.rsplit_once(") ") {
            Some((_, state)) if state.starts_with(['R', 'D']) => {
                thread::sleep(started.elapsed() / 8);
            }
            _ => return true,
        }
    }
    false
}

/// How many bytes of its input the program has not read. Where the system does not tell, none.
pub fn unread_input(_input: &ChildStdin) -> usize {
    #[cfg(unix)]
    return waiting(_input);
    #[cfg(not(unix))]
    0
}

/// How many bytes of the program's output can be read without waiting.
pub fn unread_output(output: &ChildStdout) -> usize {
    waiting(output)
}

#[cfg(unix)]
fn waiting(pipe: &impl std::os::fd::AsRawFd) -> usize {
    let mut bytes: std::ffi::c_int = 0;
    // SAFETY: the descriptor is open, and FIONREAD writes one `int`, or nothing if it fails.
    unsafe { libc::ioctl(pipe.as_raw_fd(), libc::FIONREAD, &raw mut bytes) };
    bytes as usize
}

#[cfg(windows)]
fn waiting(pipe: &impl std::os::windows::io::AsRawHandle) -> usize {
    use std::ffi::c_void;
    use std::ptr::null_mut;

    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn PeekNamedPipe(
            pipe: *mut c_void,
            buffer: *mut c_void,
            size: u32,
            read: *mut u32,
            available: *mut u32,
            left: *mut u32,
        ) -> i32;
    }
    let (pipe, mut bytes) = (pipe.as_raw_handle(), 0);
    // SAFETY: the handle is open, and with no buffer the call writes only the count.
    unsafe { PeekNamedPipe(pipe, null_mut(), 0, null_mut(), &raw mut bytes, null_mut()) };
    bytes as usize
}
