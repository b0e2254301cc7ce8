package dev.gyre.testing;

import dev.gyre.DataWriter;
import dev.gyre.Guid;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A writer's file, as any other program of its user sees it. */
public record WritersFile(Path path) {
    public static WritersFile of(Simulation simulation, DataWriter<?, ?> writer) {
        Guid guid = writer.guid();
        return new WritersFile(simulation.directory().resolve("gyre-%016x%016x".formatted(guid.high(), guid.low())));
    }

    public long length() {
        return path.toFile().length();
    }

    /** The space that it takes, which its holes do not. */
    public long storedBytes() {
        String blocks = Program.run(List.of("stat", "--format=%b", path.toString()));
        return 512 * Long.parseLong(blocks.strip());
    }

    /** Every position at which the bytes are. */
    public List<Integer> find(byte[] bytes) {
        try {
            String all = Files.readString(path, StandardCharsets.ISO_8859_1);
            String wanted = new String(bytes, StandardCharsets.ISO_8859_1);
            return Stream.iterate(all.indexOf(wanted), at -> at >= 0, at -> all.indexOf(wanted, at + 1))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void put(long position, byte value) {
        try (var file = new RandomAccessFile(path.toFile(), "rw")) {
            file.seek(position);
            file.write(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
