package dev.gyre.internal.recorder.mcap;

import dev.gyre.recorder.BagException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** What one file of a bag holds, in MCAP's terms whatever its format. It keeps nothing open. */
public interface BagFile {
    /** A channel, with where it is defined: at 0 if the format does not tell. */
    record Definition(Channel channel, long offset) {}

    Path path();

    /** By their ids. */
    Map<Integer, Definition> channels();

    TimeRange messages();

    /** Whether it knows each channel's count. If not, asking for one goes through the file. */
    boolean hasCounts();

    long messageCount(int channelId);

    /** Where its whole records end, if it was never finished. */
    Optional<Long> unfinishedAt();

    /** What was found on opening it. A cursor throws that after the messages that precede it. */
    Optional<BagException> damage();

    /** Whether it is in version 1 of Gyre's format. */
    boolean isGyresFirstFormat();

    /** Reads from {@code bytes}, which is the file itself or a copy that may be deleted once this returns. */
    MessageReader read(Path bytes, Query query);
}
