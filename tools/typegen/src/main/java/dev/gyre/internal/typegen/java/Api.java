package dev.gyre.internal.typegen.java;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.NoSuchElementException;

/** The classes that generated code refers to. Gyre's are only named, because they need a newer Java than this does. */
final class Api {
    static final ClassName DATA_TYPE = ClassName.get("dev.gyre.cdr", "DataType");
    static final ClassName DATA_REPRESENTATION = ClassName.get("dev.gyre.cdr", "DataRepresentation");
    static final ClassName SERVICE_TYPE = ClassName.get("dev.gyre.cdr", "ServiceType");
    static final ClassName ACTION_TYPE = ClassName.get("dev.gyre.cdr", "ActionType");
    static final ClassName FLOAT128 = ClassName.get("dev.gyre.cdr", "Float128");
    static final ClassName TRY_CONSTRUCT = ClassName.get("dev.gyre.cdr.spi", "TryConstruct");
    static final ClassName TEXT_VIEW = ClassName.get("dev.gyre.cdr", "TextView");
    static final ClassName ARRAY_VIEW = ClassName.get("dev.gyre.cdr", "ArrayView");
    static final ClassName ARRAY_BUILDER = ClassName.get("dev.gyre.cdr", "ArrayBuilder");
    static final ClassName LIST_VIEW = ClassName.get("dev.gyre.cdr", "ListView");
    static final ClassName LIST_BUILDER = ClassName.get("dev.gyre.cdr", "ListBuilder");
    static final ClassName VALUE_LIST_BUILDER = ClassName.get("dev.gyre.cdr", "ValueListBuilder");
    static final ClassName SCHEMA = ClassName.get("dev.gyre.cdr.spi", "Schema");
    static final ClassName BITFIELD = ClassName.get("dev.gyre.cdr.spi", "Bitfield");
    static final ClassName EXTENSIBILITY = ClassName.get("dev.gyre.cdr.spi", "Extensibility");
    static final ClassName SAMPLES = ClassName.get("dev.gyre.cdr.spi", "Samples");
    static final ClassName VALUE_READER = ClassName.get("dev.gyre.cdr.spi", "ValueReader");
    static final ClassName VALUE_WRITER = ClassName.get("dev.gyre.cdr.spi", "ValueWriter");
    static final ClassName STRUCT_CODEC = ClassName.get("dev.gyre.cdr.spi", "StructCodec");
    static final ClassName PLAIN_CODEC = ClassName.get("dev.gyre.cdr.spi", "PlainCodec");
    static final ClassName CDR_INPUT = ClassName.get("dev.gyre.cdr.spi", "CdrInput");
    static final ClassName CDR_OUTPUT = ClassName.get("dev.gyre.cdr.spi", "CdrOutput");
    static final ClassName CDR_RUN = ClassName.get("dev.gyre.cdr.spi", "CdrRun");
    static final ClassName CDR_SIZE = ClassName.get("dev.gyre.cdr.spi", "CdrSize");
    static final ClassName CDR_KEY = ClassName.get("dev.gyre.cdr.spi", "CdrKey");
    static final AnnotationSpec NULLABLE = AnnotationSpec.builder(ClassName.get("org.jspecify.annotations", "Nullable"))
            .build();

    /** Those that appear in expressions, where a variable could hide them or their package. */
    static final List<ClassName> IN_EXPRESSIONS = List.of(
            FLOAT128,
            TRY_CONSTRUCT,
            TEXT_VIEW,
            ARRAY_VIEW,
            ARRAY_BUILDER,
            SCHEMA,
            EXTENSIBILITY,
            DATA_REPRESENTATION,
            SAMPLES,
            CDR_INPUT,
            CDR_RUN,
            CDR_SIZE,
            ClassName.get(List.class),
            ClassName.get(ArrayList.class),
            ClassName.get(LinkedHashMap.class),
            ClassName.get(NoSuchElementException.class),
            ClassName.get(Float.class),
            ClassName.get(Double.class));

    private Api() {}
}
