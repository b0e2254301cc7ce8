package dev.gyre.internal.typegen.model;

import java.util.Optional;

/**
 * The text of a ROS file.
 *
 * @param isIdl whether the text is IDL, and not that of a .msg, .srv or .action file
 * @param readyMadeClass the class that a library already has for it, so that none is generated
 */
public record Definition(Name name, String text, boolean isIdl, Optional<String> readyMadeClass) {}
