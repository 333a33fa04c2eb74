//! One message of a call, in whichever form its host wants.

use serde::Serialize;

/// Replies are cut to about this size, far below the 4 MiB that clients accept.
pub(super) const REPLY_BYTES: usize = 32 << 10;
/// How long a result that has been found waits for others to share its message.
pub(super) const STEPS_TO_FILL_A_REPLY: u64 = 200_000;
/// Replies leave out their lists of cells for a board with more than this.
pub(super) const LISTED_CELLS: usize = 10_000;

/// One message of a call's response type.
pub struct Reply {
    pub(super) message: Box<dyn Encode>,
    pub(super) is_last: bool,
}

impl Reply {
    /// Its bytes on the wire.
    pub fn into_protobuf(self) -> Vec<u8> {
        self.message.into_protobuf()
    }

    /// Protobuf's JSON form of it, on one line, with defaults written out.
    pub fn into_json(self) -> Vec<u8> {
        self.message.into_json()
    }
}

/// A generated message, or something that is quicker to write than the message would be to make.
pub(crate) trait Encode: Send {
    fn into_protobuf(self: Box<Self>) -> Vec<u8>;

    fn into_json(self: Box<Self>) -> Vec<u8>;
}

impl<M: prost::Message + Serialize> Encode for M {
    fn into_protobuf(self: Box<Self>) -> Vec<u8> {
        self.encode_to_vec()
    }

    fn into_json(self: Box<Self>) -> Vec<u8> {
        json(&self)
    }
}

pub(super) fn json(message: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(message).expect("a reply's enums have only their own values")
}
