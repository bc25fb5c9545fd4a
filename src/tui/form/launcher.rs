//! A screen that begins with a form.

use super::{Fields, Form};
use crate::tui::canvas::Canvas;
use crate::tui::commands::Input;
use crate::tui::screen::{Message, Reply, Screen};

type Start<F, S> = dyn Fn(&F) -> anyhow::Result<S>;

/// A form, and the session that it starts. When that closes, the form is back as it was left.
pub struct Launcher<F, S> {
    pub form: Form<F>,
    pub session: Option<S>,
    start: Box<Start<F, S>>,
}

impl<F: Fields, S: Screen> Launcher<F, S> {
    pub fn new(form: Form<F>, start: impl Fn(&F) -> anyhow::Result<S> + 'static) -> Self {
        Launcher {
            form,
            session: None,
            start: Box::new(start),
        }
    }

    pub fn start(&mut self) {
        self.session = None;
        self.begin((self.start)(&self.form.fields));
    }

    /// Shows the `session`, or in the form why there is none.
    pub fn begin(&mut self, session: anyhow::Result<S>) {
        match session {
            Ok(session) => self.session = Some(session),
            Err(error) => self.form.message = Some(Message::error(error)),
        }
    }

    fn shown(&mut self) -> &mut dyn Screen {
        match &mut self.session {
            Some(session) => session,
            None => &mut self.form,
        }
    }

    fn follow(&mut self, reply: Reply) -> Reply {
        match reply {
            Reply::Submit => self.start(),
            Reply::Close(message) => (self.session, self.form.message) = (None, message),
            other => return other,
        }
        Reply::Redraw
    }
}

impl<F: Fields, S: Screen> Screen for Launcher<F, S> {
    fn draw(&mut self, canvas: Canvas) -> Message {
        self.shown().draw(canvas)
    }

    fn commands(&mut self, input: &mut Input) -> Reply {
        let reply = self.shown().commands(input);
        self.follow(reply)
    }

    fn poll(&mut self) -> Reply {
        let reply = self.shown().poll();
        self.follow(reply)
    }

    fn is_busy(&self) -> bool {
        self.session.as_ref().is_some_and(S::is_busy)
    }
}
