// Every family of operators, in alphabetical order: TN_FAMILY(name) for each TN_DEFINE_FAMILY.
TN_FAMILY(constant)
TN_FAMILY(conv)
TN_FAMILY(pool)
TN_FAMILY(reshape)
TN_FAMILY(resize)
TN_FAMILY(slice)
