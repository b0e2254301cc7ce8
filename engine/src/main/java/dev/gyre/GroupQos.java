package dev.gyre;

import com.google.errorprone.annotations.CheckReturnValue;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The policies of a publisher or a subscriber. It is immutable: each method that takes a value returns a changed copy. */
public final class GroupQos {
    private static final GroupQos DEFAULTS = new GroupQos(Presentation.DEFAULT, List.of(), new byte[0]);

    private final Presentation presentation;
    private final List<String> partitions;
    private final byte[] groupData;

    private GroupQos(Presentation presentation, List<String> partitions, byte[] groupData) {
        this.presentation = presentation;
        this.partitions = partitions;
        this.groupData = groupData;
    }

    public static GroupQos defaults() {
        return DEFAULTS;
    }

    @CheckReturnValue
    public GroupQos presentation(Presentation presentation) {
        return new GroupQos(Objects.requireNonNull(presentation), partitions, groupData);
    }

    public Presentation presentation() {
        return presentation;
    }

    /** Every endpoint of the group is in these partitions, as well as in any that its own QoS names. */
    @CheckReturnValue
    public GroupQos partitions(String first, String... more) {
        return new GroupQos(presentation, Qos.listOf(first, more), groupData);
    }

    public List<String> partitions() {
        return partitions;
    }

    /** Bytes that discovery shows to peers, with each endpoint of the group. */
    @CheckReturnValue
    public GroupQos groupData(byte[] groupData) {
        return new GroupQos(presentation, partitions, groupData.clone());
    }

    public byte[] groupData() {
        return groupData.clone();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof GroupQos that
                && presentation.equals(that.presentation)
                && partitions.equals(that.partitions)
                && Arrays.equals(groupData, that.groupData);
    }

    @Override
    public int hashCode() {
        return Objects.hash(presentation, partitions, Arrays.hashCode(groupData));
    }

    @Override
    public String toString() {
        return "GroupQos[%s, partitions %s]".formatted(presentation, partitions);
    }
}
