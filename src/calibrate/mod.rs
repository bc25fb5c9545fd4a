//! Making a profile for a new client: by `auto` from the hands that the user plays, or by marking its
//! regions and learning their templates.

mod auto;
mod capture;
mod draft;
mod error;
mod folder;
mod learn;
mod pictures;
mod source;
mod step;
mod timeline;

pub use auto::{Calibration, Evidence, FOUND_FILE, MOST_FRAMES, TAUGHT, Verdict};
pub use capture::{FrameFolder, WindowCapture};
pub use draft::Draft;
pub use draft::start::Client;
pub use error::CalibrateError;
pub use folder::{claim_for_auto, claim_for_learn, claim_for_mark};
pub use learn::{learn, left_out};
pub use pictures::{encode_png, write_png};
pub use source::ImageSource;
pub use step::{Part, Step};
pub use timeline::{Entry, Happening};
