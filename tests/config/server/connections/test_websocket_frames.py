from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.frames import Frame, Opcode
from websockets.streams import StreamReader

from config.server.connections.websocket_frames import FastFrameReader, text_frame

TEXTS = st.text(max_size=40) | st.sampled_from(["x" * 125, "x" * 126, "x" * 66_000])
FRAMES = st.builds(
    Frame,
    st.sampled_from([Opcode.TEXT, Opcode.TEXT, Opcode.BINARY, Opcode.CONT]),
    # A payload that is itself a frame must not be taken for one.
    TEXTS.map(str.encode) | st.just(Frame(Opcode.TEXT, b"inner").serialize(mask=True)),
    st.booleans(),
) | st.just(Frame(Opcode.PING, b""))


@settings(derandomize=True, deadline=None)
@given(TEXTS)
def test_a_frame_that_we_send_is_read_back_by_a_library(text):
    reader = StreamReader()
    reader.feed_data(text_frame(text))
    try:
        next(Frame.parse(reader.read_exact, mask=False))
    except StopIteration as done:
        frame = done.value
    assert (frame.opcode, bytes(frame.data), frame.fin) == (Opcode.TEXT, text.encode(), True)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.tuples(FRAMES, st.sampled_from([0, 0, 1, 3, 6])), max_size=8))
def test_the_shortcut_takes_exactly_the_short_whole_text_messages(frames):
    shortcut, in_a_message = FastFrameReader(), False
    for frame, cut in frames:
        data = frame.serialize(mask=True)
        pieces = [piece for piece in (data[:cut], data[cut:]) if piece]
        taken = [text for piece in pieces if (text := shortcut.text_of(piece)) is not None]
        plain = frame.opcode == Opcode.TEXT and frame.fin and not frame.data.startswith(b"\x81")
        fits = plain and len(pieces) == 1 and 0 < len(frame.data) < 126 and not in_a_message
        assert taken == ([frame.data.decode()] if fits else [])
        if frame.opcode != Opcode.PING:
            in_a_message = not frame.fin
