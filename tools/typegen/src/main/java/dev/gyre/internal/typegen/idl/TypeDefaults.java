package dev.gyre.internal.typegen.idl;

import dev.gyre.internal.typegen.model.Aggregate.Extensibility;
import dev.gyre.internal.typegen.model.Aggregate.Representation;
import java.util.Optional;

/**
 * What holds for a struct or union unless it says otherwise.
 *
 * @param hashesIds whether members without an id get the hash of their name
 */
record TypeDefaults(Extensibility extensibility, boolean hashesIds, Optional<Representation> onlyRepresentation) {}
