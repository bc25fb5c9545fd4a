//! A child process that is asked one line at a time and can never block its caller.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

const MAX_LINE_BYTES: u64 = 1 << 16;

/// How long a program in good standing has to finish once its input is closed.
const FAREWELL: Duration = Duration::from_millis(200);

/// Why no answer came.
pub enum Silence {
    Late,
    Ended,
    Endless,
}

/// A running program, which ends when this is dropped.
pub struct Process {
    child: Child,
    /// None once the program has failed.
    questions: Option<Sender<String>>,
    answers: Receiver<Result<String, Silence>>,
}

impl Process {
    pub fn start(words: &[String], silenced: bool) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        if silenced {
            command.stderr(Stdio::null());
        }
        // In a group of its own, whatever the program starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let mut input = child.stdin.take().expect("its input is piped");
        let mut output = BufReader::new(child.stdout.take().expect("its output is piped"));
        let (questions, asked) = mpsc::channel::<String>();
        let (answered, answers) = mpsc::channel();
        let process = Process {
            child,
            questions: Some(questions),
            answers,
        };

        // Both a write and a read can block for ever, so a thread does them.
        thread::Builder::new().spawn(move || {
            for question in asked {
                let answer = match input.write_all(question.as_bytes()) {
                    Ok(()) => read_answer(&mut output),
                    Err(_) => Err(Silence::Ended),
                };
                if answered.send(answer).is_err() {
                    return;
                }
            }
            drop(input);
            // The end of its output, which closes `answered`, tells `drop` that it has finished.
            let _ = io::copy(&mut output.take(MAX_LINE_BYTES), &mut io::sink());
        })?;
        Ok(process)
    }

    /// Sends `question` as a line, and waits up to `limit` for one back.
    pub fn ask(&mut self, mut question: String, limit: Duration) -> Result<String, Silence> {
        question.push('\n');
        let questions = self.questions.take().ok_or(Silence::Ended)?;
        questions.send(question).map_err(|_| Silence::Ended)?;
        let answer = self
            .answers
            .recv_timeout(limit)
            .map_err(|error| match error {
                RecvTimeoutError::Timeout => Silence::Late,
                RecvTimeoutError::Disconnected => Silence::Ended,
            })??;
        self.questions = Some(questions);
        Ok(answer)
    }
}

/// The next line that is not blank.
fn read_answer(output: &mut impl BufRead) -> Result<String, Silence> {
    let mut output = output.take(MAX_LINE_BYTES);
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() {
        let read = output.read_until(b'\n', &mut line);
        if output.limit() == 0 {
            return Err(Silence::Endless);
        }
        if !read.is_ok_and(|bytes| bytes > 0) {
            return Err(Silence::Ended);
        }
    }
    Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned())
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.questions.take().is_some() {
            let _ = self.answers.recv_timeout(FAREWELL);
        }
        #[cfg(unix)]
        if let Ok(group) = i32::try_from(self.child.id()) {
            // SAFETY: `killpg` touches no memory. The child leads the group and has not been
            // waited for, so the number cannot have passed to another process.
            unsafe { libc::killpg(group, libc::SIGKILL) };
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
