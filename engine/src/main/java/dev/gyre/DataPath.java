package dev.gyre;

/** How samples travel between one writer and one reader, and why. Later releases may add paths. */
public enum DataPath {
    PENDING("The two are settling whether they can share memory."),
    SHARED_MEMORY("The reader reads the writer's history in place."),
    UDP_TURNED_OFF("One of the participants has shared memory turned off."),
    UDP_OTHER_VENDOR("The peer is not Gyre."),
    UDP_OTHER_HOST("The peer is on another host."),
    UDP_OTHER_USER("The two run as different users: run both as one user, or give both the same shared-memory group."),
    UDP_OTHER_CONTAINER(
            "The writer's file has been deleted, or the reader has another /dev/shm: share one, as --ipc=host does."),
    UDP_OTHER_VERSION("The two releases of Gyre lay shared memory out differently: use the same release."),
    UDP_NO_SPACE("The writer's /dev/shm is full: enlarge it, as --shm-size does, and make the writer again."),
    UDP_UNAVAILABLE("One of the participants cannot use shared memory: its log says why."),
    UDP_NO_DESCRIPTORS(
            "One of the processes is short of file descriptors: raise its limit, as ulimit -n or LimitNOFILE= does.");

    private final String description;

    DataPath(String description) {
        this.description = description;
    }

    /** A sentence for people, with the cure where there is one. */
    public String description() {
        return description;
    }
}
