//! The replay file: gzip around JSON lines. A header comes first, then an event a line, then the result.

use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::audit::Audit;
use crate::input::diagnostic::Error;
use crate::input::document::has_more_parts;
use crate::limits::{REPLAY_BYTES, REPLAY_LINE_BYTES, REPLAY_LINE_PARTS, REPLAY_RESULT_PARTS};
use crate::model::Event;
use crate::record::BattleResult;
use crate::record::supplement::Supplement;
use crate::scenario::{GameKind, Scenario};
use crate::stamp::{FORMAT, VERSION};
use crate::text::{brief, grouped};

const KIND: &str = "replay";
/// That of a battle in phases, which has kinds of event that format 1 lacks. From it on, a reader passes over
/// any kind that it does not know.
const PHASES_FORMAT: u32 = 2;
const NEWEST_FORMAT: u32 = PHASES_FORMAT;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Header {
    pub warmath: String,
    pub format: u32,
    pub version: String,
    pub game: GameKind,
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<u64>,
    pub scenario: Json,
}

impl Header {
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let has_phases = scenario.setup().is_some_and(|setup| setup.flow.phases().is_some());
        Self {
            warmath: KIND.to_owned(),
            format: if has_phases { PHASES_FORMAT } else { FORMAT },
            version: VERSION.to_owned(),
            game: scenario.game(),
            seed,
            every: None,
            scenario: scenario.resolved(),
        }
    }
}

/// What the header of every format has, however the rest may change.
#[derive(Deserialize)]
struct Label {
    warmath: String,
    format: u64,
    version: String,
}

#[derive(Serialize, Deserialize)]
struct Footer<R> {
    result: R,
}

pub(super) struct Writer {
    packed: BufWriter<GzEncoder<Vec<u8>>>,
    line: Vec<u8>,
    unpacked: u64,
}

impl Writer {
    pub fn new(header: &Header) -> Result<Self, Error> {
        let packed = BufWriter::with_capacity(1 << 16, GzEncoder::new(Vec::new(), Compression::new(4)));
        let mut writer = Self { packed, line: Vec::new(), unpacked: 0 };
        writer.line(header)?;
        Ok(writer)
    }

    pub fn line(&mut self, value: &impl Serialize) -> Result<(), Error> {
        self.write(value, REPLAY_LINE_PARTS)
    }

    fn write(&mut self, value: &impl Serialize, most_parts: usize) -> Result<(), Error> {
        self.line.clear();
        serde_json::to_writer(&mut self.line, value).expect("a record has only what JSON can hold");
        self.line.push(b'\n');
        self.unpacked += self.line.len() as u64;
        if let Some(limit) = limit_passed(self.unpacked, &self.line, most_parts) {
            return Err(Error::new(
                format!("this battle is too large to save: {limit}"),
                "keep a coarser record with `--every 10`, or play a smaller battle",
            ));
        }
        self.packed.write_all(&self.line).expect("memory takes any line");
        Ok(())
    }

    pub fn finish(mut self, result: &BattleResult) -> Result<Vec<u8>, Error> {
        self.write(&Footer { result }, REPLAY_RESULT_PARTS)?;
        let packed = self.packed.into_inner().map_err(io::Error::from).and_then(GzEncoder::finish);
        Ok(packed.expect("memory takes any line"))
    }
}

/// Writing and reading ask alike, so that whatever is saved can be opened.
fn limit_passed(unpacked: u64, line: &[u8], most_parts: usize) -> Option<String> {
    let limit = if unpacked > REPLAY_BYTES {
        format!("{} MiB before compression", REPLAY_BYTES >> 20)
    } else if line.len() as u64 > REPLAY_LINE_BYTES {
        format!("{} MiB in one line", REPLAY_LINE_BYTES >> 20)
    } else if has_more_parts(line, most_parts) {
        format!("{} keys and values in one line", grouped(most_parts))
    } else {
        return None;
    };
    Some(format!("it is past the limit of {limit}"))
}

/// A replay file whose checksum is right. It stays compressed, and is unpacked a line at a time.
#[derive(Debug)]
pub(super) struct Stored {
    name: String,
    bytes: Vec<u8>,
    pub header: Header,
}

impl Stored {
    pub fn check(name: String, bytes: Vec<u8>) -> Result<Self, Error> {
        let stranger = || {
            let help = "make one with `--save FILE`; a scenario is played with `warmath run`";
            Error::new(format!("{name} is not a Warmath replay"), help)
        };
        if bytes.starts_with(br#"{"warmath":"replay""#) {
            let help = "use the file as it was saved, or pack this one again with gzip";
            return Err(Error::new(format!("{name} is a replay that has been unzipped"), help));
        }
        if !bytes.starts_with(&GZIP_MAGIC) {
            return Err(stranger());
        }
        let mut lines = Lines::new(&name, &bytes);
        let label = serde_json::from_slice::<Label>(lines.next()?).ok().filter(|label| label.warmath == KIND);
        if let Some(Label { format, version, .. }) =
            label.as_ref().filter(|label| label.format > NEWEST_FORMAT.into())
        {
            return Err(Error::new(
                format!(
                    "{name} is a replay of format {format}, and this release reads up to format {NEWEST_FORMAT}"
                ),
                format!("open it with Warmath {} or later", brief(version)),
            ));
        }
        let header = lines.parse();
        // Only the checksum at the end tells a damaged header from a foreign one.
        lines.skip_rest()?;
        label.ok_or_else(stranger)?;
        Ok(Self { header: header?, name, bytes })
    }

    pub fn play<E: From<Error>>(
        &self,
        mut watch: impl FnMut(&Event) -> Result<(), E>,
    ) -> Result<BattleResult, E> {
        let (mut lines, mut audit) = (Lines::new(&self.name, &self.bytes), Audit::new(self.header.game));
        let mut supplement = Supplement::default();
        lines.next()?;
        loop {
            lines.next()?;
            let event: Event = match lines.parse() {
                Err(_) if self.header.format >= PHASES_FORMAT && lines.is_unknown_event() => continue,
                parsed => parsed?,
            };
            audit.admit(&event).map_err(|fault| lines.damaged(fault))?;
            supplement.count(&event);
            watch(&event)?;
            if let Event::Ended { .. } = event {
                break;
            }
        }
        lines.read(REPLAY_RESULT_PARTS)?;
        let Footer { mut result } = lines.parse()?;
        audit.agree(&result).map_err(|fault| lines.damaged(fault))?;
        supplement.add_to(&mut result);
        match lines.next()? {
            [] => Ok(result),
            _ => Err(lines.damaged("it goes on after its result").into()),
        }
    }
}

struct Lines<'a> {
    name: &'a str,
    reader: BufReader<MultiGzDecoder<&'a [u8]>>,
    line: Vec<u8>,
    number: u64,
    unpacked: u64,
}

impl<'a> Lines<'a> {
    fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        let reader = BufReader::with_capacity(1 << 16, MultiGzDecoder::new(bytes));
        Self { name, reader, line: Vec::new(), number: 0, unpacked: 0 }
    }

    /// Empty at the end.
    fn next(&mut self) -> Result<&[u8], Error> {
        self.read(REPLAY_LINE_PARTS)
    }

    fn read(&mut self, most_parts: usize) -> Result<&[u8], Error> {
        self.line.clear();
        self.number += 1;
        let read = (&mut self.reader).take(REPLAY_LINE_BYTES + 1).read_until(b'\n', &mut self.line);
        self.count(read.map(|length| length as u64), most_parts)?;
        Ok(&self.line)
    }

    fn skip_rest(&mut self) -> Result<(), Error> {
        let skipped = io::copy(&mut (&mut self.reader).take(REPLAY_BYTES), &mut io::sink());
        self.count(skipped, usize::MAX)
    }

    fn count(&mut self, read: io::Result<u64>, most_parts: usize) -> Result<(), Error> {
        self.unpacked += read.map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => self.cut(),
            _ => Error::new(format!("{} is damaged: {error}", self.name), "copy or save it again"),
        })?;
        limit_passed(self.unpacked, &self.line, most_parts).map_or(Ok(()), |limit| {
            let message = format!("{} is too large: {limit}", self.name);
            Err(Error::new(message, "save the battle again, with `--every 10`"))
        })
    }

    fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        if self.line.is_empty() {
            return Err(self.cut());
        }
        serde_json::from_slice(&self.line).map_err(|error| {
            let reason = error.to_string();
            self.damaged(brief(reason.split(" at line ").next().unwrap_or_default()))
        })
    }

    /// Whether the line is an event of a kind that a later release has added.
    fn is_unknown_event(&self) -> bool {
        #[derive(Deserialize)]
        struct Tag {
            event: String,
        }
        let Ok(Tag { event }) = serde_json::from_slice(&self.line) else { return false };
        let bare = serde_json::from_value::<Event>(serde_json::json!({ "event": event }));
        bare.is_err_and(|error| error.to_string().starts_with("unknown variant"))
    }

    fn cut(&self) -> Error {
        Error::new(format!("{} is cut short", self.name), "copy or save it again")
    }

    fn damaged(&self, fault: impl Display) -> Error {
        Error::new(
            format!("{} is damaged at line {}: {fault}", self.name, grouped(self.number)),
            "copy or save it again",
        )
    }
}
