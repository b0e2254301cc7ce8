package dev.gyre.internal.cli.common;

import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;
import org.jspecify.annotations.Nullable;

/** Where {@code --hlog} sends histograms. */
public interface HistogramLog extends AutoCloseable {
    /** A log that starts now, or without a file one that keeps nothing. */
    static HistogramLog open(@Nullable OutputFile file) {
        return file == null ? _ -> {} : new ToFile(file);
    }

    void append(Histogram histogram);

    @Override
    default void close() {}

    /** A file in HdrHistogram's log format. It is made for the first histogram, so a run that fails leaves none. */
    final class ToFile implements HistogramLog {
        private final OutputFile file;
        private final long startMs = System.currentTimeMillis();
        private @Nullable PrintStream out;
        private @Nullable HistogramLogWriter writer;

        private ToFile(OutputFile file) {
            this.file = file;
        }

        /** A histogram without times of its own is taken to cover the run so far. */
        @Override
        public void append(Histogram histogram) {
            if (writer == null) {
                out = new PrintStream(file.open(), false, StandardCharsets.US_ASCII);
                writer = new HistogramLogWriter(out);
                writer.outputLogFormatVersion();
                writer.outputStartTime(startMs);
                writer.outputLegend();
            }
            boolean hasTimes = histogram.getEndTimeStamp() >= startMs;
            long fromMs = hasTimes ? Math.max(startMs, histogram.getStartTimeStamp()) : startMs;
            long toMs = hasTimes ? histogram.getEndTimeStamp() : System.currentTimeMillis();
            writer.outputIntervalHistogram((fromMs - startMs) / 1e3, (toMs - startMs) / 1e3, histogram);
        }

        @Override
        public void close() {
            if (out != null) {
                out.close();
                if (out.checkError()) {
                    throw file.cutShort();
                }
            }
        }
    }
}
