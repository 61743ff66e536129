//! Why a command stops, and the exit code that says so.

use std::io;

use warmath::internal::printable;

use crate::output::tell;

pub enum Failure {
    BadInput(warmath::Error),
    /// Bad input that the command's own output has described.
    Reported,
    /// A test that did not pass, as its output says.
    Unmet,
    Output(io::Error),
    Other(String),
}

impl Failure {
    pub fn input(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::BadInput(warmath::internal::error(message, help))
    }

    /// Prints it, and returns the exit code.
    pub fn report(self) -> u8 {
        match self {
            Self::BadInput(error) => {
                tell(format_args!("{error:#}"));
                2
            }
            Self::Reported => 2,
            Self::Unmet => 1,
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Output(error) => Self::Other(format!("cannot write the output: {error}")).report(),
            Self::Other(message) => {
                tell(format_args!("error: {}", printable(&message)));
                1
            }
        }
    }
}

impl From<warmath::Error> for Failure {
    fn from(error: warmath::Error) -> Self {
        Self::BadInput(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
