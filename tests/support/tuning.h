/* Tuning files that tests write. */
#ifndef TESTS_SUPPORT_TUNING_H
#define TESTS_SUPPORT_TUNING_H

#define TUNING_HEADER \
    "tuning_version,device,type,out_type,trans_a,trans_b,aligned,m,n,k,batch,beta,choices,gain\n"

/* For packed f32 NN with beta = 0. `sizes` is "m,n,k,batch". */
#define TUNING_ROW(device, sizes, choices) \
    "1," device ",f32,f32,N,N,yes," sizes ",0," choices ",1.10\n"

#endif
