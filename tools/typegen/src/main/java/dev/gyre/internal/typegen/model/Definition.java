package dev.gyre.internal.typegen.model;

import java.util.Optional;

/**
 * The text of a ROS file.
 *
 * @param readyMadeClass the class that a library already has for it, so that none is generated
 */
public record Definition(Name name, String text, Optional<String> readyMadeClass) {}
