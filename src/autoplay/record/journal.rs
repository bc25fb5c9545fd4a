//! A session's journal and the history beside it, which all of its tables write to.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::history::History;
use crate::history::journal::{Entry, FOLDER, JournalLine};
use crate::history::phh::Writer;
use crate::store::{RecordFile, fresh_name};

/// Clones write to the same files.
#[derive(Debug, Clone)]
pub struct Journal(Rc<RefCell<JournalFiles>>);

#[derive(Debug)]
struct JournalFiles {
    events: RecordFile,
    /// It is made with the first hand.
    hands: Option<Writer<RecordFile>>,
}

impl Journal {
    pub fn begin(data_folder: &Path) -> io::Result<Journal> {
        let folder = data_folder.join(FOLDER);
        let events = RecordFile::create(folder.join(fresh_name(&folder, "jsonl")))?;
        Ok(Journal(Rc::new(RefCell::new(JournalFiles {
            events,
            hands: None,
        }))))
    }

    pub fn path(&self) -> PathBuf {
        self.0.borrow().events.path().to_owned()
    }

    /// Adds an event, after the `hand` that it ends, so that whoever reads of that end finds the hand.
    pub fn add(&self, line: &JournalLine<&Entry>, hand: Option<&History>) -> io::Result<()> {
        let files = &mut *self.0.borrow_mut();
        let mut save = |hand| {
            let path = files.events.path().with_extension("phhs");
            let writer = match &mut files.hands {
                Some(writer) => writer,
                none => none.insert(Writer::new(RecordFile::create(path)?)),
            };
            writer.write_history(hand)
        };
        let saved = hand.map_or(Ok(()), &mut save);
        files.events.append_json(line).and(saved)
    }
}
