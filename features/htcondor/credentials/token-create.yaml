title: An admin signs tokens with an identity, a lifetime and limits
scheduler: htcondor
covers: [condor_token_create]
sharing: busy
steps:
  - run: |
      cat > claims <<'END'
      #!/usr/bin/perl -n
      # Prints what a token says, without its signature.
      use MIME::Base64 'decode_base64url';
      $_ = join '', map { decode_base64url $_ } (split /\./)[0, 1];
      %claims = /"(\w+)":("[^"]*"|\d+)/g;
      $claims{exp} -= $claims{iat} if $claims{exp};
      print "$_ = $claims{$_}\n" for grep !/^(iat|jti)$/, sort keys %claims;
      END
      chmod +x claims
witness:
  run: condor_token_create -identity alice@batchlab | grep -q .
  user: root
observe:
  - name: token
    each: [
      '-identity alice@batchlab', -identity alice, '-identity alice@batchlab -lifetime 60',
      '-identity alice@batchlab -lifetime -1', '-identity alice@batchlab -lifetime soon',
      '-identity alice@batchlab -authz READ', '-identity alice@batchlab -authz READ -authz WRITE -authz READ',
      '-identity alice@batchlab -authz NOSUCH', '-identity alice@batchlab -key nosuch', -lifetime 60,
    ]
    run: set -o pipefail; condor_token_create $VALUE | ~alice/claims
    user: root
  - name: by a user
    run: set -o pipefail; condor_token_create -identity alice@batchlab | ./claims
