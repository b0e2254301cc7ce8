package dev.gyre.internal.ros2.names;

/** Turns the name of a topic or a service, as a program writes it, into its full name. */
public final class Names {
    private Names() {}

    /** Expands without remapping. Throws {@link IllegalArgumentException} if the name or its expansion is invalid. */
    public static String expand(String name, NodeName node) {
        String fullName = expandUnchecked(name, node);
        NameRules.FULL.check(fullName);
        return fullName;
    }

    /** Checks the name but not its expansion, which remapping may yet replace. */
    static String expandUnchecked(String name, NodeName node) {
        NameRules.UNEXPANDED.check(name);
        String substituted = name.replace("~", node.fullName())
                .replace("{node}", node.name())
                .replace("{ns}", node.namespace())
                .replace("{namespace}", node.namespace());
        return substituted.startsWith("/") ? substituted : node.inNamespace(substituted);
    }
}
