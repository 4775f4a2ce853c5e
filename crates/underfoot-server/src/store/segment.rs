//! A journal file: records that are only ever appended, each holding one group of entries.
//!
//! A record is a [`Header`] and a payload. Payloads are packed with the help of those before them,
//! back to the start of their run. A run begins after each snapshot, so a start unpacks no more
//! than it replays.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use underfoot_core::sim::SnapshotError;

use super::files::{Numbered, VERSION, io_error, sync_folder, unless_missing};
use super::packing::{Packer, Unpacker};
use crate::error::ServerError;
use crate::journal::Entry;

type Checksum = [u8; 8];

fn checksum(bytes: &[u8]) -> Checksum {
    let digest = blake3::hash(bytes);
    std::array::from_fn(|index| digest.as_bytes()[index])
}

/// It is stored in this order, little-endian, and followed by its own checksum.
struct Header {
    version: u8,
    begins_run: bool,
    /// The sequence number of the first entry.
    first: u64,
    /// Unless another record follows, the clock may have ticked up to this sequence number.
    reserved: u64,
    payload_bytes: u32,
    payload_checksum: Checksum,
}

impl Header {
    const BYTES: usize = 38;

    fn encode(&self) -> Vec<u8> {
        let mut bytes = vec![self.version, self.begins_run.into()];
        bytes.extend(self.first.to_le_bytes());
        bytes.extend(self.reserved.to_le_bytes());
        bytes.extend(self.payload_bytes.to_le_bytes());
        bytes.extend(self.payload_checksum);
        bytes.extend(checksum(&bytes));
        bytes
    }

    fn decode(bytes: &[u8]) -> Option<Self> {
        let (fields, _) = bytes.split_last_chunk().filter(|(it, sum)| checksum(it) == **sum)?;
        let (&[version, begins_run], rest) = fields.split_first_chunk()?;
        let (first, rest) = rest.split_first_chunk()?;
        let (reserved, rest) = rest.split_first_chunk()?;
        let (payload_bytes, rest) = rest.split_first_chunk()?;
        Some(Self {
            version,
            begins_run: begins_run != 0,
            first: u64::from_le_bytes(*first),
            reserved: u64::from_le_bytes(*reserved),
            payload_bytes: u32::from_le_bytes(*payload_bytes),
            payload_checksum: rest.try_into().ok()?,
        })
    }
}

/// The journal file that is being written.
pub(super) struct SegmentWriter {
    file: File,
    bytes: u64,
    /// `None` between two runs.
    packer: Option<Packer>,
}

impl SegmentWriter {
    /// Creates the file for the entries after `sequence`. Overwriting is safe: if an old file of
    /// that name held a complete record, the journal would be past `sequence`.
    pub(super) fn create(folder: &Path, sequence: u64) -> Result<Self, ServerError> {
        let file = File::create(Numbered::Journal.path(folder, sequence)).map_err(io_error)?;
        sync_folder(folder).map_err(io_error)?;
        Ok(Self { file, bytes: 0, packer: None })
    }

    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }

    pub(super) fn end_run(&mut self) {
        self.packer = None;
    }

    /// Writes and flushes one record. After an error the file must take no more.
    pub(super) fn append(&mut self, entries: &[Entry], reserved: u64) -> io::Result<()> {
        let begins_run = self.packer.is_none();
        // A record with no entries only ends a reservation. Its number makes every scan skip it.
        let (first, payload) = match entries.first() {
            Some(first) => {
                (first.state.sequence, self.packer.get_or_insert_with(Packer::new).pack(entries)?)
            }
            None => (0, Vec::new()),
        };
        let payload_bytes = payload.len().try_into().map_err(io::Error::other)?;
        let payload_checksum = checksum(&payload);
        let header = Header {
            version: VERSION,
            begins_run,
            first,
            reserved,
            payload_bytes,
            payload_checksum,
        };
        let record = [header.encode(), payload].concat();
        self.file.write_all(&record)?;
        self.bytes += record.len() as u64;
        self.file.sync_data()
    }
}

/// A journal file, as far as it went when it was opened.
pub(super) struct Segment {
    /// The sequence number that its entries follow.
    pub(super) number: u64,
    file: File,
    bytes: u64,
}

impl Segment {
    /// `None` if the file has gone.
    pub(super) fn open(folder: &Path, number: u64) -> Result<Option<Self>, ServerError> {
        let file = unless_missing(File::open(Numbered::Journal.path(folder, number)))?;
        let open = |file: File| Ok(Self { number, bytes: file.metadata()?.len(), file });
        file.map(open).transpose().map_err(io_error)
    }

    /// Flushes what a killed process wrote and did not flush, since it is about to be served.
    pub(super) fn flush(&self, folder: &Path) -> Result<(), ServerError> {
        let file = File::options().write(true).open(Numbered::Journal.path(folder, self.number));
        unless_missing(file.and_then(|file| file.sync_data())).map(drop)
    }

    /// The file's bytes from `offset` on.
    pub(super) fn bytes_from(&self, offset: u64) -> io::Result<impl Read> {
        (&self.file).seek(SeekFrom::Start(offset))?;
        Ok((&self.file).take(self.bytes.saturating_sub(offset)))
    }

    /// Visits the entries after `sequence`, which is 0 or the number of a snapshot. Gives the
    /// sequence number up to which its last record reserves ticks, if it has a record.
    pub(super) fn scan(
        &self,
        sequence: u64,
        mut visit: impl FnMut(&Entry) -> Result<(), ServerError>,
    ) -> Result<Option<u64>, ServerError> {
        let mut reader = BufReader::new(self.bytes_from(0).map_err(io_error)?);
        let (mut offset, mut unpacker, mut reserved) = (0, None, None);
        while let Some((header, payload)) = read_record(&mut reader).map_err(io_error)? {
            if header.version > VERSION {
                return Err(SnapshotError::Newer("format of the journal").into());
            }
            if header.first > sequence {
                if header.begins_run {
                    unpacker = Some(Unpacker::new());
                }
                let entries = unpacker.as_mut().and_then(|unpacker| unpacker.unpack(&payload));
                entries.ok_or_else(|| self.damage(offset))?.iter().try_for_each(&mut visit)?;
            }
            offset += (Header::BYTES + payload.len()) as u64;
            reserved = Some(header.reserved);
        }
        // A crash tears only the last record, so one with another after it was damaged later.
        let mut rest = Vec::new();
        self.bytes_from(offset + 1)
            .and_then(|mut it| it.read_to_end(&mut rest))
            .map_err(io_error)?;
        if rest.windows(Header::BYTES).any(|it| it[0] == VERSION && Header::decode(it).is_some()) {
            return Err(self.damage(offset));
        }
        Ok(reserved)
    }

    fn damage(&self, offset: u64) -> ServerError {
        let name = Numbered::Journal.path(Path::new(""), self.number);
        ServerError::Damaged(format!("{} has a bad record at byte {offset}", name.display()))
    }
}

/// `None` unless a whole record follows.
fn read_record(reader: &mut impl Read) -> io::Result<Option<(Header, Vec<u8>)>> {
    let mut take = |count: u64| {
        let mut bytes = Vec::new();
        reader.by_ref().take(count).read_to_end(&mut bytes).map(|_| bytes)
    };
    let Some(header) = Header::decode(&take(Header::BYTES as u64)?) else { return Ok(None) };
    let payload = take(header.payload_bytes.into())?;
    Ok((checksum(&payload) == header.payload_checksum).then_some((header, payload)))
}
