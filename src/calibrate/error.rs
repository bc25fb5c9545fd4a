//! The ways in which calibration fails.

use std::path::PathBuf;

use crate::autoplay::WindowError;
use crate::desktop::DesktopError;
use crate::replay::FramesError;
use crate::store::StoreError;
use crate::vision::ImageFileError;
use crate::vision::profile::ProfileError;

#[derive(Debug, thiserror::Error)]
pub enum CalibrateError {
    #[error("{} holds no frames; `railbird calibrate capture` takes some", .0.display())]
    NoFrames(PathBuf),
    #[error("no frame in {} has a label; `railbird label` gives them one", .0.display())]
    NoLabels(PathBuf),
    #[error(
        "no click and no label is known of the frames in {}; play some hands with the mouse while they are captured, or give some a label with `railbird label`",
        .0.display()
    )]
    Untaught(PathBuf),
    #[error("every frame has a label")]
    AllLabelled,
    #[error("only {0} frames have a label, and {1} is the least; about 15 make a good profile")]
    FewLabels(usize, usize),
    #[error(
        "{0} is labelled with more opponents than a table of {1} seats has; --seats counts yours too"
    )]
    FewSeats(String, usize),
    #[error("{} is not of the size of {}; capture every frame at one window size", .0[0], .0[1])]
    OtherSize([String; 2]),
    #[error("no labelled frame is of use, for instance {0}")]
    NoTable(String),
    #[error("the first frame does not show this profile's table at the size that it was marked at")]
    OtherTable,
    #[error("the window has been closed, minimised or moved off the screen")]
    WindowGone,
    #[error(transparent)]
    Window(#[from] WindowError),
    #[error(transparent)]
    Desktop(#[from] DesktopError),
    #[error(transparent)]
    Frames(#[from] FramesError),
    #[error(transparent)]
    Image(#[from] ImageFileError),
    #[error(transparent)]
    Profile(#[from] ProfileError),
    #[error(transparent)]
    Store(#[from] StoreError),
}
