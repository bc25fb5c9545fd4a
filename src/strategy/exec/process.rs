//! A child process that is asked one line at a time and can never block its caller.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::{protocol, unasked};
use crate::cancel::Cancel;

const MAX_LINE_BYTES: u64 = 1 << 16;

/// How long a program in good standing has to finish once its input is closed.
const FAREWELL: Duration = Duration::from_millis(200);

/// How often a wait for an answer is broken to look for a stop.
const STOP_CHECK: Duration = Duration::from_millis(50);

/// The most lines of chatter that are passed over before one answer.
const MOST_CHATTER: usize = 1000;

/// Why no answer came.
pub enum NoAnswer {
    Late,
    Stopped,
    /// Only this line came, which was taken for chatter.
    Chatter(String),
    Ended,
    Endless,
}

pub struct Prompt {
    pub line: String,
    /// Whether lines that name no action, such as a greeting, are passed over.
    pub skips_chatter: bool,
}

/// A running program, which ends when this is dropped.
pub struct Process {
    child: Child,
    /// None once the program has failed.
    questions: Option<Sender<Prompt>>,
    answers: Receiver<Result<String, NoAnswer>>,
}

impl Process {
    pub fn start(words: &[String], silenced: bool) -> io::Result<Process> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        if silenced {
            command.stderr(Stdio::null());
        }
        // In a group of its own, whatever the program starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command.spawn()?;
        let mut input = child.stdin.take().expect("its input is piped");
        let mut output = BufReader::new(child.stdout.take().expect("its output is piped"));
        let (questions, asked) = mpsc::channel::<Prompt>();
        let (answered, answers) = mpsc::channel();
        let id = child.id();
        let process = Process {
            child,
            questions: Some(questions),
            answers,
        };

        // Both a write and a read can block for ever, so a thread does them.
        thread::Builder::new().spawn(move || {
            let mut rests = true;
            for question in asked {
                rests = rests && unasked::wait_until_idle(id);
                let answer = exchange(&mut input, &mut output, &question, &answered);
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

    /// Sends `question`, and waits up to `limit` for the answer, or until `cancel`.
    pub fn ask(
        &mut self,
        mut question: Prompt,
        limit: Duration,
        cancel: &Cancel,
    ) -> Result<String, NoAnswer> {
        question.line.push('\n');
        let questions = self.questions.take().ok_or(NoAnswer::Ended)?;
        questions.send(question).map_err(|_| NoAnswer::Ended)?;
        let (asked, mut chatter) = (Instant::now(), None);
        loop {
            let left = limit.saturating_sub(asked.elapsed());
            let silence = match self.answers.recv_timeout(left.min(STOP_CHECK)) {
                Ok(Ok(answer)) => {
                    self.questions = Some(questions);
                    return Ok(answer);
                }
                Ok(Err(line @ NoAnswer::Chatter(_))) => {
                    chatter = Some(line);
                    continue;
                }
                Ok(Err(silence)) => silence,
                Err(RecvTimeoutError::Disconnected) => NoAnswer::Ended,
                Err(_) if cancel.is_cancelled() => return Err(NoAnswer::Stopped),
                Err(_) if left > STOP_CHECK => continue,
                Err(_) => NoAnswer::Late,
            };
            return Err(chatter.unwrap_or(silence));
        }
    }
}

/// Sends `question`, and gives the first line after it that may be an answer. Each line of chatter
/// before that is sent to `heard`.
fn exchange(
    input: &mut ChildStdin,
    output: &mut BufReader<ChildStdout>,
    question: &Prompt,
    heard: &Sender<Result<String, NoAnswer>>,
) -> Result<String, NoAnswer> {
    let stale = output.buffer().len() + unasked::unread_output(output.get_ref());
    io::copy(&mut output.take(stale as u64), &mut io::sink())
        .and_then(|_| input.write_all(question.line.as_bytes()))
        .map_err(|_| NoAnswer::Ended)?;
    for _ in 0..MOST_CHATTER {
        let line = read_line(output)?;
        if unasked::unread_input(input) >= question.line.len() {
            // It has not begun to read the question.
            continue;
        }
        if !question.skips_chatter || protocol::names_an_action(&line) {
            return Ok(line);
        }
        heard
            .send(Err(NoAnswer::Chatter(line)))
            .map_err(|_| NoAnswer::Ended)?;
    }
    read_line(output)
}

/// The next line that is not blank.
fn read_line(output: &mut impl BufRead) -> Result<String, NoAnswer> {
    let mut output = output.take(MAX_LINE_BYTES);
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() {
        let read = output.read_until(b'\n', &mut line);
        if output.limit() == 0 {
            return Err(NoAnswer::Endless);
        }
        if !read.is_ok_and(|bytes| bytes > 0) {
            return Err(NoAnswer::Ended);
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
