package dev.gyre;

/** What publishers and subscribers have in common: policies that their endpoints share. */
public interface Group extends AutoCloseable {
    GroupQos qos();

    /**
     * Changes the partitions or the group data. The endpoints are announced and matched again.
     *
     * @throws IllegalArgumentException if the presentation differs
     */
    void qos(GroupQos qos);

    /** Closes the group's endpoints. It always succeeds, however often it is called. */
    @Override
    void close();
}
