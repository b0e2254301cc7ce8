package dev.gyre.internal.ros2.names;

/** A node's valid name, and its absolute namespace. */
public record NodeName(String namespace, String name) {
    public NodeName {
        NameRules.NAMESPACE.check(namespace);
        NameRules.NODE.check(name);
    }

    /** As {@code /robot_a/talker}. */
    public String fullName() {
        return inNamespace(name);
    }

    /** As {@code robot_a.talker}. */
    public String loggerName() {
        return fullName().substring(1).replace('/', '.');
    }

    String inNamespace(String relativeName) {
        return namespace.equals("/") ? "/" + relativeName : namespace + "/" + relativeName;
    }
}
