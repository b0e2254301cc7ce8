package dev.gyre.internal.shm.file;

import dev.gyre.Counter;
import dev.gyre.DataPath;
import dev.gyre.Guid;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.linux.Errno;
import dev.gyre.internal.linux.Linux;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.metrics.Counters;
import dev.gyre.internal.metrics.Log;
import dev.gyre.internal.shm.ring.PeerFile;
import dev.gyre.internal.shm.ring.SharedMemory;
import dev.gyre.internal.shm.ring.SharingOffer;
import dev.gyre.internal.shm.ring.WriterFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shared memory as the files of one directory, one for each writer. */
public final class SharedDirectory implements SharedMemory {
    /** The same in every container of a host, and different on every other host. */
    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    private final Counters problems = new Counters();
    private final Path directory;
    private final SharingOffer offer;

    /** Null if this participant shares nothing. */
    private final @Nullable Sharing sharing;

    private record Sharing(Access access, DescriptorBudget descriptors) {}

    private SharedDirectory(Path directory, SharingOffer offer, @Nullable Sharing sharing) {
        this.directory = directory;
        this.offer = offer;
        this.sharing = sharing;
    }

    /** Throws {@link GyreException} if the options name a group that does not exist. */
    public static SharedDirectory open(ParticipantOptions options) {
        Path directory = options.sharedMemoryDirectory().toAbsolutePath();
        if (!options.sharedMemory()) {
            return new SharedDirectory(directory, SharingOffer.TURNED_OFF, null);
        }
        Optional<String> obstacle = Linux.unavailableReason()
                .or(() -> Optional.of(directory + " is not a directory").filter(_ -> !Files.isDirectory(directory)));
        try {
            if (obstacle.isEmpty()) {
                var offer = SharingOffer.of(
                        LAYOUT_VERSION, Files.readString(BOOT_ID).strip());
                return new SharedDirectory(
                        directory, offer, new Sharing(Access.of(options), DescriptorBudget.ofThisProcess()));
            }
        } catch (IOException e) {
            obstacle = Optional.of("cannot read " + e.getMessage());
        }
        Log.warning("There is no shared memory, so UDP is used on this host too: " + obstacle.orElseThrow());
        return new SharedDirectory(directory, SharingOffer.UNAVAILABLE, null);
    }

    @Override
    public SharingOffer offer() {
        return offer;
    }

    @Override
    public @Nullable WriterFile create(Guid writer) {
        return sharing == null
                ? null
                : new OwnFile(Names.of(directory, writer), sharing.access, sharing.descriptors, this::warn);
    }

    @Override
    public PeerFile open(Guid writer, long ringPosition, int ringLength) throws Refusal {
        try {
            return open(SharedFile.open(Names.of(directory, writer)), ringPosition, ringLength);
        } catch (SharedFile.Failure e) {
            throw switch (e.errno()) {
                case Errno.ENOENT -> new Refusal(DataPath.UDP_OTHER_CONTAINER);
                case Errno.EACCES, Errno.EPERM -> new Refusal(DataPath.UDP_OTHER_USER);
                case Errno.EMFILE, Errno.ENFILE -> new Refusal(DataPath.UDP_NO_DESCRIPTORS);
                default -> unavailable(e);
            };
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    @Override
    public void sweep() {
        if (sharing != null) {
            Names.sweep(directory);
        }
    }

    private PeerFile open(SharedFile file, long ringPosition, int ringLength)
            throws Refusal, SharedFile.Failure, IOException {
        try {
            if (sharing == null || !sharing.access.trusts(file)) {
                throw new Refusal(DataPath.UDP_OTHER_USER);
            }
            return new OpenedFile(file, ringPosition, ringLength, sharing.descriptors, problems);
        } catch (Refusal | SharedFile.Failure | IOException | RuntimeException | Error e) {
            file.close();
            throw e;
        }
    }

    private Refusal unavailable(Exception cause) {
        warn("A reader has to use UDP on this host too: " + cause.getMessage());
        return new Refusal(DataPath.UDP_UNAVAILABLE);
    }

    private void warn(String message) {
        Log.warning(problems, Counter.ERRORS, message);
    }
}
