// The data types of OMG IDL 4. Directives are single tokens, which the preprocessor removes before parsing.
grammar Idl;

specification : definition* EOF ;

definition : annotation* (module | declaration | typedef | constant | forward | skipped) ';' ;

// Only a type that is declared in a typedef may lack a name.
declaration : struct | union | enumeration | bitmask | bitset ;

// What describes no data is not looked into.
skipped
    : ('abstract' | 'local')? kind='interface' identifier (':' scopedName (',' scopedName)*)? block?
    | kind=('exception' | '@annotation') identifier block
    ;

block : '{' (block | ~('{' | '}'))* '}' ;

module : 'module' identifier '{' definition* '}' ;

forward : ('struct' | 'union') identifier ;

struct : 'struct' identifier? (':' base=scopedName)? '{' member* '}' ;

member : annotation* type declarator (',' declarator)* ';' ;

union : 'union' identifier? 'switch' '(' annotation* type ')' '{' branch+ '}' ;

branch : (annotation* label)+ annotation* type declarator ';' ;

label : ('case' expression | 'default') ':' ;

enumeration : 'enum' identifier? '{' enumerator (',' enumerator)* ','? '}' ;

bitmask : 'bitmask' identifier '{' enumerator (',' enumerator)* ','? '}' ;

bitset : 'bitset' identifier (':' base=scopedName)? '{' bitfield* '}' ;

bitfield : annotation* 'bitfield' '<' sum (',' type)? '>' (identifier (','? identifier)*)? ';' ;

enumerator : annotation* identifier ('=' expression)? ;

typedef : 'typedef' annotation* (declaration | type) declarator (',' declarator)* ;

constant : 'const' type identifier '=' expression ;

declarator : identifier ('[' expression ']')* ;

// A bound is a sum, so that the '>>' that closes two templates is never a shift.
type
    : 'sequence' '<' annotation* type (',' sum)? '>'                  # sequenceType
    | 'map' '<' key=type ',' annotation* value=type (',' sum)? '>'    # mapType
    | (wide='wstring' | 'string') ('<' sum '>')?                      # stringType
    | 'long' 'double'                                                 # longDoubleType
    | 'unsigned'? ('short' | 'long' | 'long' 'long')                  # integerType
    | scopedName                                                      # namedType
    ;

annotation : name=ANNOTATION ('(' (expression | parameter (',' parameter)*)? ')')? ;

parameter : (identifier | 'default') '=' expression ;

// Each level is a flat list, so that a long expression does not make a deep tree.
expression : exclusiveOr (operators+='|' exclusiveOr)* ;
exclusiveOr : and (operators+='^' and)* ;
and : shift (operators+='&' shift)* ;
shift : sum ((operators+='<<' | operators+='>' '>') sum)* ;
sum : product (operators+=('+' | '-') product)* ;
product : unary (operators+=('*' | '/' | '%') unary)* ;
unary : operator=('+' | '-' | '~')? primary ;
primary : scopedName | INTEGER | REAL | CHARACTER | STRING+ | '(' expression ')' ;

scopedName : absolute='::'? word ('::' word)* ;

// These keywords make good names, and are taken for keywords only where no name could stand.
word : NAME | 'abstract' | 'bitfield' | 'bitset' | 'double' | 'exception' | 'interface' | 'local' | 'map' ;

// ROS 2 turns fields with these names into IDL unescaped.
identifier : word | 'sequence' | 'string' | 'wstring' | 'bitmask' | 'module' ;

// One token, so that the type in '@key ::m::T' is no part of the name.
ANNOTATION : '@' [ \t]* '::'? NAME ('::' NAME)* ;

NAME : [A-Za-z_] [A-Za-z0-9_]* ;
INTEGER : [0-9]+ | '0' [xX] [0-9a-fA-F]+ ;
REAL : ([0-9]+ '.' [0-9]* | '.' [0-9]+) (EXPONENT | [dD])? | [0-9]+ (EXPONENT | [dD]) ;
CHARACTER : 'L'? '\'' (ESCAPE | ~['\\\n])+ '\'' ;
STRING : 'L'? '"' (ESCAPE | ~["\\\n])* '"' ;
DIRECTIVE : '#' ('\\\n' | BLOCK_COMMENT | '"' ~["\n]* '"' | '//' ~'\n'* | '/' ~[*/\n] | ~[/"\n])* ;
LINE_COMMENT : '//' ~'\n'* ;
BLOCK_COMMENT : '/*' (~'*' | '*'+ ~[*/])* '*'+ '/' -> skip ;
OPEN_COMMENT : '/*' ;
SPACE : [\p{White_Space}]+ -> skip ;
OTHER : . ;

fragment EXPONENT : [eE] [+-]? [0-9]+ ;
fragment ESCAPE : '\\' ~'\n' ;
