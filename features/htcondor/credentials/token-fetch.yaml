title: A user fetches a token, lists it and submits with it
scheduler: htcondor
covers: [condor_token_fetch, condor_token_list, condor_q]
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
  - run: printf 'executable = /bin/true\ntransfer_executable = false\nhold = true\n' > job.sub
  - run: condor_token_fetch -lifetime 600 -token mine
witness:
  run: condor_token_list | grep mine
observe:
  - name: the file
    run: stat -c '%a %U %n' .condor/tokens.d .condor/tokens.d/mine; ./claims .condor/tokens.d/mine
  - name: the list
    run: condor_token_list
    mask: (?<="jti":")[^"]*
  - name: other tokens
    each: ['', -authz READ -authz WRITE, -key nosuch, -type nosuch]
    run: set -o pipefail; _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=FS condor_token_fetch $VALUE | ./claims
  - name: a job
    run: |
      _CONDOR_SEC_CLIENT_AUTHENTICATION_METHODS=IDTOKENS condor_submit job.sub -queue 1
      condor_q alice -af:ln Owner User AuthTokenSubject AuthTokenIssuer
