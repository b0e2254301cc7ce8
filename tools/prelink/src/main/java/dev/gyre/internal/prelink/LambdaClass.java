package dev.gyre.internal.prelink;

import static java.lang.classfile.ClassFile.ACC_FINAL;
import static java.lang.classfile.ClassFile.ACC_PRIVATE;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.classfile.ClassFile.ACC_SYNTHETIC;
import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.TypeKind;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One class for all of a package's lambdas of one interface, since even loading a class takes a cold JVM 0.2 ms. An
 * instance holds its lambda's number and captured values, and the interface's method switches on the number.
 */
final class LambdaClass {
    private static final String FACTORY = "of";
    private static final String NUMBER = "number";
    private static final String SHARED = "shared";

    private record Case(Lambda lambda, Consumer<CodeBuilder> callLinkage) {}

    private final List<Case> cases = new ArrayList<>();
    private final ClassDesc name;

    LambdaClass(ClassDesc name) {
        this.name = name;
    }

    /** Adds a lambda, and writes the code that makes an instance from the captured values on the stack. */
    void add(Lambda lambda, Consumer<CodeBuilder> callLinkage, CodeBuilder site) {
        site.loadConstant(cases.size())
                .invokestatic(name, FACTORY, signature(lambda.interfaceType(), lambda.captured()));
        cases.add(new Case(lambda, callLinkage));
    }

    byte[] generate() {
        Lambda any = cases.getFirst().lambda;
        List<List<ClassDesc>> captures =
                cases.stream().map(each -> each.lambda.captured()).distinct().toList();
        Map<String, ClassDesc> fields = new LinkedHashMap<>();
        for (List<ClassDesc> captured : captures) {
            IntStream.range(0, captured.size()).forEach(i -> fields.put(field(captured, i), captured.get(i)));
        }
        return ClassFile.of().build(name, type -> {
            type.withFlags(ACC_FINAL | ACC_SYNTHETIC)
                    .withInterfaceSymbols(any.interfaceType())
                    .withField(SHARED, name.arrayType(), ACC_PRIVATE | ACC_STATIC)
                    .withField(NUMBER, CD_int, ACC_PRIVATE | ACC_FINAL)
                    .withMethodBody(any.methodName(), any.methodType(), ACC_PUBLIC, this::dispatch);
            fields.forEach((field, fieldType) -> type.withField(field, fieldType, ACC_PRIVATE | ACC_FINAL));
            for (List<ClassDesc> captured : captures) {
                type.withMethodBody(
                                INIT_NAME, signature(CD_void, captured), ACC_PRIVATE, code -> construct(code, captured))
                        .withMethodBody(
                                FACTORY,
                                signature(any.interfaceType(), captured),
                                ACC_STATIC,
                                captured.isEmpty()
                                        ? this::share
                                        : code -> make(code, captured).areturn());
            }
        });
    }

    private void construct(CodeBuilder code, List<ClassDesc> captured) {
        code.aload(0).invokespecial(CD_Object, INIT_NAME, MTD_void);
        for (int i = 0; i < captured.size(); i++) {
            code.aload(0).loadLocal(TypeKind.from(captured.get(i)), code.parameterSlot(i));
            code.putfield(name, field(captured, i), captured.get(i));
        }
        code.aload(0)
                .iload(code.parameterSlot(captured.size()))
                .putfield(name, NUMBER, CD_int)
                .return_();
    }

    private CodeBuilder make(CodeBuilder code, List<ClassDesc> captured) {
        MethodTypeDesc constructor = signature(CD_void, captured);
        loadParameters(code.new_(name).dup(), constructor);
        return code.invokespecial(name, INIT_NAME, constructor);
    }

    /**
     * A lambda that captures nothing is made once, or by each thread that races here. There is no static initializer,
     * since one that found the heap full would leave the class broken for good.
     */
    private void share(CodeBuilder code) {
        int all = code.allocateLocal(TypeKind.REFERENCE);
        int one = code.allocateLocal(TypeKind.REFERENCE);
        code.getstatic(name, SHARED, name.arrayType()).dup().astore(all);
        code.ifThen(
                Opcode.IFNULL,
                first -> first.loadConstant(cases.size())
                        .anewarray(name)
                        .dup()
                        .astore(all)
                        .putstatic(name, SHARED, name.arrayType()));
        code.aload(all).iload(0).aaload().dup().astore(one);
        code.ifThen(
                Opcode.IFNULL,
                first -> make(first.aload(all).iload(0), List.of())
                        .dup()
                        .astore(one)
                        .aastore());
        code.aload(one).areturn();
    }

    private void dispatch(CodeBuilder code) {
        List<SwitchCase> labels = IntStream.range(0, cases.size())
                .mapToObj(i -> SwitchCase.of(i, code.newLabel()))
                .toList();
        code.aload(0)
                .getfield(name, NUMBER, CD_int)
                .tableswitch(labels.getLast().target(), labels);
        for (SwitchCase label : labels) {
            Case taken = cases.get(label.caseValue());
            List<ClassDesc> captured = taken.lambda.captured();
            code.labelBinding(label.target());
            for (int i = 0; i < captured.size(); i++) {
                code.aload(0).getfield(name, field(captured, i), captured.get(i));
            }
            loadParameters(code, taken.lambda.methodType());
            taken.callLinkage.accept(code);
            code.return_(TypeKind.from(taken.lambda.methodType().returnType()));
        }
    }

    private static MethodTypeDesc signature(ClassDesc result, List<ClassDesc> captured) {
        return MethodTypeDesc.of(result, captured).insertParameterTypes(captured.size(), CD_int);
    }

    /** Lambdas share the fields: each takes the first ones of each type. */
    private static String field(List<ClassDesc> captured, int index) {
        ClassDesc type = captured.get(index);
        return type.displayName()
                + captured.stream().limit(index).filter(type::equals).count();
    }

    private static void loadParameters(CodeBuilder code, MethodTypeDesc method) {
        for (int i = 0; i < method.parameterCount(); i++) {
            code.loadLocal(TypeKind.from(method.parameterType(i)), code.parameterSlot(i));
        }
    }
}
