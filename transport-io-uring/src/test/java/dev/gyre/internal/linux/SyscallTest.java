package dev.gyre.internal.linux;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SyscallTest {
    private static final int EBADF = 9;
    private static final int EFD_NONBLOCK = 0x800;

    @Test
    void aCallHasItsOwnErrnoWhileSafepointsComeAndGo() throws InterruptedException {
        Thread disturber = Thread.ofPlatform().start(() -> {
            for (int i = 0; i < 500; i++) {
                var _ = Thread.getAllStackTraces();
            }
        });
        do {
            assertThat(Syscall.LSEEK.call(-1, 0, 0)).isEqualTo(-EBADF);
        } while (disturber.isAlive());
        disturber.join();
    }

    @Test
    void aTrueEagainIsReported() {
        long fd = Syscall.EVENTFD2.call(0, EFD_NONBLOCK, 0);
        try (var count = Scratch.of(Long.BYTES)) {
            assertThat(Syscall.READ.call(fd, count.address(), Long.BYTES)).isEqualTo(-Errno.EAGAIN);
        } finally {
            Syscall.CLOSE.call(fd, 0, 0);
        }
    }

    @Test
    void aFilesOwnerAndPermissionsAreWhatTheJdkSees(@TempDir Path directory) throws Exception {
        Path path = directory.resolve("file");
        try (SharedFile file = SharedFile.create(path)) {
            if (Syscall.GETEUID.call(0, 0, 0) == 0) {
                Files.setAttribute(path, "unix:uid", 1234); // Root's 0 would be found at many offsets.
            }
            assertThat(file.owner()).isEqualTo(Files.getAttribute(path, "unix:uid"));

            file.permit(true);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .isEqualTo("rw-rw----");
            file.permit(false);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .isEqualTo("rw-------");
        }
    }

    @Test
    void entropyFillsEveryBitAndDoesNotRepeat() {
        long[] numbers = LongStream.generate(Entropy::nextLong).limit(100).toArray();

        assertThat(numbers).doesNotHaveDuplicates();
        assertThat(LongStream.of(numbers).reduce(0, (a, b) -> a | b)).isEqualTo(-1);
    }
}
