package dev.gyre.internal.prelink;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.runtime.SwitchBootstraps;
import java.util.Optional;

/** {@link SwitchBootstraps#typeSwitch}: the number of the first case that fits a value, from a given case on. */
record TypeSwitch(InvokeDynamicInstruction site) implements Linkage {
    private static final int VALUE = 0;
    private static final int FIRST_CASE = 1;

    /** Empty if a case is not a class. */
    static Optional<Linkage> of(InvokeDynamicInstruction site) {
        boolean areClasses = !site.typeSymbol().parameterType(VALUE).isPrimitive()
                && site.bootstrapArgs().stream()
                        .allMatch(label -> label instanceof ClassDesc type && !type.isPrimitive());
        return areClasses ? Optional.of(new TypeSwitch(site)) : Optional.empty();
    }

    @Override
    public MethodTypeDesc type() {
        return site.typeSymbol();
    }

    @Override
    public void write(CodeBuilder code) {
        code.aload(VALUE).ifThen(Opcode.IFNULL, isNull -> isNull.iconst_m1().ireturn());
        int cases = site.bootstrapArgs().size();
        for (int i = 0; i < cases; i++) {
            Label next = code.newLabel();
            code.iload(FIRST_CASE).loadConstant(i).if_icmpgt(next);
            code.aload(VALUE)
                    .instanceOf((ClassDesc) site.bootstrapArgs().get(i))
                    .ifeq(next);
            code.loadConstant(i).ireturn().labelBinding(next);
        }
        code.loadConstant(cases).ireturn();
    }
}
