package dev.gyre.interop.sharedmemory;

import dev.gyre.internal.testbed.Network;
import dev.gyre.internal.testbed.Program;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A mount namespace in a {@link Network}, with a {@code /dev/shm} of its own. It lasts as long as the network. */
final class Container {
    private static final long ROOMY_BYTES = 2L << 30;
    private static final String FILLER = "filler";

    private final long keeperPid;

    Container(Network network) {
        this(network, ROOMY_BYTES);
    }

    Container(Network network, long sharedMemoryBytes) {
        String script = "mount -t tmpfs -o size=" + sharedMemoryBytes + " tmpfs /dev/shm && echo ready && exec cat";
        Program keeper = network.start(List.of("unshare", "--mount", "sh", "-c", script));
        keeperPid = keeper.await("a mount", p -> p.output().contains("ready"))
                .handle()
                .pid();
    }

    Child start(List<String> command) {
        var enter = Stream.of("nsenter", "--net", "--mount", "--target", Long.toString(keeperPid));
        return new Child(Stream.concat(enter, command.stream()).toList());
    }

    /** The names in its {@code /dev/shm}. */
    List<String> files() {
        try (Stream<Path> files = Files.list(directory())) {
            return files.map(file -> file.getFileName().toString()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Those of them that are not participants' metrics. */
    List<String> writersFiles() {
        return files().stream()
                .filter(file -> !file.endsWith(".metrics") && !file.endsWith(".wake"))
                .toList();
    }

    Path path(String file) {
        return directory().resolve(file);
    }

    long sizeOf(String file) {
        try {
            return Files.size(path(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Uses up all the space that is left in its {@code /dev/shm}. */
    void fill() throws IOException {
        byte[] page = new byte[4096];
        try (OutputStream filler = Files.newOutputStream(path(FILLER))) {
            while (true) {
                filler.write(page);
            }
        } catch (IOException e) {
            if (directory().toFile().getUsableSpace() > 0) {
                throw e;
            }
        }
    }

    void unfill() throws IOException {
        Files.delete(path(FILLER));
    }

    long usedBytes() {
        return directory().toFile().getTotalSpace() - directory().toFile().getFreeSpace();
    }

    private Path directory() {
        return Path.of("/proc", Long.toString(keeperPid), "root/dev/shm");
    }
}
