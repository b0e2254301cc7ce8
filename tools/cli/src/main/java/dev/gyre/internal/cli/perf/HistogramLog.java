package dev.gyre.internal.cli.perf;

import dev.gyre.internal.cli.common.CommandFailure;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/** Where {@code --hlog} sends histograms. */
interface HistogramLog extends AutoCloseable {
    /** Opens a file, or without one a log that keeps nothing. */
    static HistogramLog open(@Nullable Path file) {
        return file == null ? _ -> {} : new ToFile(file);
    }

    void append(Histogram histogram);

    @Override
    default void close() {}

    /** A file in HdrHistogram's log format. */
    final class ToFile implements HistogramLog {
        private final Path file;
        private final PrintStream out;
        private final HistogramLogWriter writer;
        private final long startMs = System.currentTimeMillis();

        private ToFile(Path file) {
            this.file = file;
            try {
                out = new PrintStream(new FileOutputStream(file.toFile()), false, StandardCharsets.US_ASCII);
            } catch (FileNotFoundException e) {
                throw CommandFailure.badInput("--hlog needs a file that can be written, not " + e.getMessage());
            }
            writer = new HistogramLogWriter(out);
            writer.outputLogFormatVersion();
            writer.outputStartTime(startMs);
            writer.outputLegend();
        }

        /** A histogram without times of its own is taken to cover the run so far. */
        @Override
        public void append(Histogram histogram) {
            boolean hasTimes = histogram.getEndTimeStamp() >= startMs;
            long fromMs = hasTimes ? Math.max(startMs, histogram.getStartTimeStamp()) : startMs;
            long toMs = hasTimes ? histogram.getEndTimeStamp() : System.currentTimeMillis();
            writer.outputIntervalHistogram((fromMs - startMs) / 1e3, (toMs - startMs) / 1e3, histogram);
        }

        @Override
        public void close() {
            out.close();
            if (out.checkError()) {
                throw CommandFailure.notDone("could not write all of " + file + ": see whether its disk is full");
            }
        }
    }
}
