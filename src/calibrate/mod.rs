//! Making a profile for a new client: by `auto` from labelled frames alone, or by marking its
//! regions and learning their templates.

mod auto;
mod capture;
mod draft;
mod error;
mod folder;
mod learn;
mod pictures;
mod step;
mod subject;

pub use auto::{Choice, Course, Lesson, MOST_FRAMES, Question, TAUGHT, Verdict};
pub use capture::{Album, Camera};
pub use draft::Draft;
pub use draft::start::Client;
pub use error::CalibrateError;
pub use folder::{claim_for_auto, claim_for_learn, claim_for_mark};
pub use learn::{Learned, Taught, learn, left_out};
use pictures::cut;
pub use pictures::{bounds, encode_png, write_png};
pub use step::{Part, Step};
pub use subject::Subject;
