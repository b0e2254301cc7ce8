package dev.gyre.internal.shm.file;

import dev.gyre.GyreException;
import dev.gyre.ParticipantOptions;
import dev.gyre.internal.linux.SharedFile;
import dev.gyre.internal.linux.Syscall;
import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.attribute.GroupPrincipal;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import org.jspecify.annotations.Nullable;

/** Who shares with whom: one user, or the users who have named one group. */
record Access(int user, @Nullable GroupPrincipal group) {
    static Access of(ParticipantOptions options) {
        return new Access(
                (int) Syscall.GETEUID.call(0, 0, 0),
                options.sharedMemoryGroup().map(Access::lookUp).orElse(null));
    }

    void grant(SharedFile file) throws SharedFile.Failure, IOException {
        if (group != null) {
            Files.getFileAttributeView(file.descriptor(), PosixFileAttributeView.class)
                    .setGroup(group);
        }
        file.permit(group != null);
    }

    /** Root can open anything, but whoever can write to a file can crash those who map it. */
    boolean trusts(SharedFile file) throws SharedFile.Failure, IOException {
        if (file.owner() == user) {
            return true;
        }
        PosixFileAttributes attributes = Files.readAttributes(file.descriptor(), PosixFileAttributes.class);
        return attributes.group().equals(group) && attributes.permissions().contains(PosixFilePermission.GROUP_WRITE);
    }

    private static GroupPrincipal lookUp(String group) {
        try {
            return FileSystems.getDefault().getUserPrincipalLookupService().lookupPrincipalByGroupName(group);
        } catch (IOException e) {
            throw new GyreException(
                    "There is no group \"" + group + "\" to share memory with: check the name, or give its number", e);
        }
    }
}
