package dev.gyre.internal.typegen.model;

import java.util.ArrayList;
import java.util.List;

/** A name within IDL modules, or within a ROS package and its {@code msg}, {@code srv} or {@code action}. */
public record Name(List<String> modules, String simple) {
    /** The scope that this name opens. */
    public List<String> path() {
        List<String> path = new ArrayList<>(modules);
        path.add(simple);
        return List.copyOf(path);
    }

    @Override
    public String toString() {
        return String.join("::", path());
    }
}
