//! Separates what the helper library says from the program's own output.

use crate::grader::program::Request;

/// After this come one letter and three numbers of 16 hexadecimal digits.
const OPENING: &[u8] = b"\0cherryo";
const DIGITS: usize = 16;
const LENGTH: usize = OPENING.len() + 1 + 3 * DIGITS;

pub enum Marker {
    WaitsForInput,
    Asks(Request),
}

#[derive(Default)]
pub struct Splitter {
    pub output: Vec<u8>,
    /// What has been read but not yet sorted, which may be the start of a marker.
    unsorted: Vec<u8>,
}

impl Splitter {
    pub fn add(&mut self, bytes: &[u8]) {
        self.unsorted.extend_from_slice(bytes);
    }

    /// Moves text to the output, up to and including the next whole marker.
    pub fn next_marker(&mut self) -> Option<Marker> {
        let mut text = 0;
        let marker = loop {
            let rest = &self.unsorted[text..];
            text += rest
                .iter()
                .position(|&byte| byte == 0)
                .unwrap_or(rest.len());
            let rest = &self.unsorted[text..];
            let may_be_marker = rest.iter().zip(OPENING).all(|(found, due)| found == due);
            if may_be_marker && rest.len() < LENGTH {
                break None;
            }
            if let Some(marker) = may_be_marker
                .then(|| parse(&rest[OPENING.len()..LENGTH], self.output.len() + text))
                .flatten()
            {
                break Some(marker);
            }
            text += 1;
        };
        self.output.extend_from_slice(&self.unsorted[..text]);
        self.unsorted
            .drain(..text + if marker.is_some() { LENGTH } else { 0 });
        marker
    }
}

fn parse(body: &[u8], printed: usize) -> Option<Marker> {
    let number = |place: usize| {
        u64::from_str_radix(
            str::from_utf8(&body[1 + place * DIGITS..][..DIGITS]).ok()?,
            16,
        )
        .ok()
    };
    match body[0] {
        b'w' => Some(Marker::WaitsForInput),
        // A count of 0 stands for all 64 bits.
        b'd' => Some(Marker::Asks(Request {
            site: number(0)?,
            count: u128::from(number(1)?.wrapping_sub(1)) + 1,
            natural: number(2)?,
            printed,
        })),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_marker_is_found_however_the_reads_cut_it() {
        let bytes = format!("a\0b\0cherryod{:016x}{:016x}{:016x}c", 1, 0, 3).into_bytes();
        for cut in 0..bytes.len() {
            let mut splitter = Splitter::default();
            let mut requests = Vec::new();
            for part in [&bytes[..cut], &bytes[cut..]] {
                splitter.add(part);
                while let Some(Marker::Asks(request)) = splitter.next_marker() {
                    requests.push((
                        request.site,
                        request.count,
                        request.natural,
                        request.printed,
                    ));
                }
            }
            assert_eq!(
                (&splitter.output[..], requests),
                (&b"a\0bc"[..], vec![(1, 1 << 64, 3, 3)])
            );
        }
    }
}
